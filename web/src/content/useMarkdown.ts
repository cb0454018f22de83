import type { Root } from "mdast";
import { useEffect, useState } from "react";

/** Markdown can be written to take hours to parse, so a worker does it, and is stopped after this long on one text. */
const patienceMs = 15_000;

interface Job {
  source: string;
  /** Gets null if the text could not be parsed. */
  done: (tree: Root | null) => void;
}

/** The texts that the worker has been sent, in the order in which it answers. */
const jobs: Job[] = [];
let worker: Worker | undefined;
let timer: number | undefined;

function send(job: Job): void {
  if (!worker) {
    worker = new Worker(new URL("./markdown.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Root | null>) => finishFirst(data);
    worker.onerror = worker.onmessageerror = giveUpFirst;
  }
  worker.postMessage(job.source);
  if (jobs.push(job) === 1) timer = window.setTimeout(giveUpFirst, patienceMs);
}

function finishFirst(tree: Root | null): void {
  clearTimeout(timer);
  jobs.shift()?.done(tree);
  if (jobs.length > 0) timer = window.setTimeout(giveUpFirst, patienceMs);
}

/** Stops the worker, and hands the other texts to a new one. */
function giveUpFirst(event?: Event): void {
  event?.preventDefault();
  worker?.terminate();
  worker = undefined;
  const others = jobs.splice(1);
  finishFirst(null);
  others.forEach(send);
}

/** The syntax tree of the text: undefined while it is being parsed, and null if it could not be. */
export function useMarkdown(source: string): Root | null | undefined {
  const [parsed, setParsed] = useState<{ source: string; tree: Root | null }>();
  useEffect(() => send({ source, done: (tree) => setParsed({ source, tree }) }), [source]);
  return parsed?.source === source ? parsed.tree : undefined;
}
