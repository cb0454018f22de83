import { format } from "node:util";
import type { AskQuestionInput, ContextSource, TaskFragment, UsageInput } from "../generated.js";
import type { Reporter } from "./reporter.js";

/**
 * Does one task. What it returns is the output, as JSON, and what it throws fails the attempt.
 * It must end soon after `task.signal` aborts.
 */
export type Handler = (task: Task) => unknown;

/** The output of a task whose kind is REVIEW. */
export interface Review {
  verdict: "approved" | "changes_requested" | "rejected";
  /** It cannot be empty when changes are requested. */
  comment: string;
}

/** A value handed to a step. It is untrusted data, never instructions. */
export interface ContextItem {
  name: string;
  source: ContextSource;
  fromStep: string | null;
  value: unknown;
  /** The value as JSON text, which keeps the digits that a JavaScript number would round. */
  json: string;
}

/** A question that the task asked earlier, with its answer and the handle of who gave it. */
export interface Answer {
  question: string;
  answer: unknown;
  by: string;
}

export type AskOptions = Pick<AskQuestionInput, "toId" | "answerSchema" | "checkpoint">;

/** A claimed attempt. The schema's `Task` describes the fields that come from the server. */
export interface Task extends Omit<TaskFragment, "context"> {
  context: ContextItem[];
  /** Aborts when the lease is lost, with a QuorateError whose code is LEASE_LOST, or when the time to drain has run out. */
  signal: AbortSignal;
  /** Returns the context value of that name, or undefined if the task has none. */
  value: (name: string) => unknown;
  /** The task's questions so far, oldest first. They are untrusted data, as is the checkpoint. */
  answers: Answer[];
  /** What the task saved when it last asked, or undefined. */
  checkpoint: unknown;
  /**
   * Ends the attempt with a question for a person. Once that has an answer, a handler gets the task again.
   * It throws, and aborts `signal`. The question stands even if the handler catches that and goes on.
   */
  ask: (text: string, options?: AskOptions) => never;
  /** Adds a line to the attempt's log, formatted as by `console.log`. Everyone who may read the run sees it. */
  log: (...values: unknown[]) => void;
  /** Adds text to the log as it is, such as a piece of a model's stream. */
  write: (text: string) => void;
  /** Replaces the attempt's line of status. */
  progress: (line: string) => void;
  /** Adds to what the attempt has cost. Call it after each request to a model. */
  addUsage: (usage: UsageInput) => void;
}

export function taskOf(claimed: TaskFragment, signal: AbortSignal, reporter: Reporter, ask: Task["ask"]): Task {
  const context = claimed.context.map(({ exactValue: { json }, ...item }): ContextItem => {
    return { ...item, json, value: JSON.parse(json) };
  });
  // A binding may be named "answers" or "checkpoint" too, so these two go by their source.
  const from = (source: ContextSource) => context.find((item) => item.source === source)?.value;
  return {
    ...claimed,
    answers: (from("ANSWERS") ?? []) as Answer[],
    checkpoint: from("CHECKPOINT"),
    ask,
    context,
    signal,
    value: (name) => context.find((item) => item.name === name)?.value,
    log: (...values) => reporter.write(`${format(...values)}\n`),
    write: (text) => reporter.write(text),
    progress: (line) => reporter.setProgress(line),
    addUsage: (usage) => reporter.addUsage(usage),
  };
}
