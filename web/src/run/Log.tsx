import { useEffect, useState } from "react";
import { auditTime, repeat, retry, scan } from "rxjs";
import { LogGrewDocument, StoredLogDocument, type LogGrewSubscription, type TriedFragment } from "../api/generated";
import { useConnection, useLiveQuery } from "../api/hooks";
import { Plain } from "../content/Text";
import { Pending } from "../ui/states";
import { useSubject } from "../ui/useSubject";

const drawMs = 150;
const retryMs = 3000;

/** An attempt's log as plain text. It is streamed while the attempt runs, and queried otherwise or with no WebSocket. */
export function Log({ attempt }: { attempt: TriedFragment }) {
  const running = attempt.status === "RUNNING";
  const streaming = useSubject(useConnection().live) && running;
  const streamed = useStream(streaming ? attempt.taskRunId : null);
  const { data, error } = useLiveQuery(StoredLogDocument, streaming ? null : { attemptId: attempt.id });
  const stored = data?.node?.__typename === "Attempt" ? data.node.log : undefined;
  const text = stored ?? streamed;

  if (!streaming && !data && (!text || error !== undefined)) return <Pending error={error} />;
  if (!text) return <p className="muted small">{running ? "Nothing has been logged yet." : "Nothing was logged."}</p>;
  return (
    <div className="log" role="group" aria-label={`Log of attempt ${attempt.number}`} tabIndex={0}>
      <Plain text={text} code />
    </div>
  );
}

type Chunk = LogGrewSubscription["attemptLog"];

/** A stream that starts again repeats the log, so a chunk replaces all that was held from its offset on. */
function withChunk(held: Chunk[], chunk: Chunk | undefined): Chunk[] {
  return chunk ? [...held.filter(({ offset }) => offset < chunk.offset), chunk] : held;
}

/** The text streamed so far. Null stops the stream and keeps the text. */
function useStream(taskRunId: string | null): string {
  const { client } = useConnection();
  const [text, setText] = useState("");
  useEffect(() => {
    if (taskRunId === null) return;
    const subscription = client
      .subscribe({ query: LogGrewDocument, variables: { taskRunId }, fetchPolicy: "no-cache" })
      .pipe(
        retry({ delay: retryMs }),
        repeat({ delay: retryMs }),
        scan((held: Chunk[], { data }) => withChunk(held, data?.attemptLog), []),
        auditTime(drawMs),
      )
      .subscribe((chunks) => setText(chunks.map((chunk) => chunk.text).join("")));
    return () => subscription.unsubscribe();
  }, [client, taskRunId]);
  return text;
}
