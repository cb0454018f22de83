import { CloseCode } from "graphql-ws";
import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import watch from "../tour/04-watch.graphql?raw";
import { onChange, recall } from "./memory.ts";
import { subscribe, withToken } from "./transport.ts";

interface RunEvent {
  seq: number;
  message: string;
  run: { status: string };
}

const tokenRefused: number = CloseCode.Forbidden;

const useRecalled = (name: string) => useSyncExternalStore(onChange, () => recall(name));

/** Follows the tour's run whichever tab is open. */
export function LivePanel() {
  const token = useRecalled("token");
  const runId = useRecalled("runId");
  if (runId) return <RunEvents key={[token, runId].join()} runId={runId} />;
  return (
    <section className="live">
      {token
        ? "Signed in from the link. The tour's run will appear here, live."
        : "Not signed in. Open the link that the server printed, or give an Authorization header: Bearer and your token."}
    </section>
  );
}

function RunEvents({ runId }: { runId: string }) {
  const [events, setEvents] = useState<RunEvent[]>([]);
  const [problem, setProblem] = useState<string>();
  const list = useRef<HTMLOListElement>(null);

  useEffect(
    () =>
      subscribe<{ runEvents: RunEvent }>(
        { query: watch, variables: { runId } },
        withToken(),
        {
          next: ({ data, errors }) => {
            setProblem(errors?.[0]?.message);
            // A reconnect replays from the first event.
            if (data) setEvents((earlier) => [...earlier.slice(0, data.runEvents.seq - 1), data.runEvents]);
          },
          error: (error) => {
            setProblem(error.message);
          },
          complete: () => undefined,
        },
        {
          retryAttempts: Infinity,
          shouldRetry: (cause) => !(cause instanceof CloseEvent && cause.code === tokenRefused),
          retryWait: async (tries) => {
            setProblem("reconnecting");
            await new Promise((done) => setTimeout(done, Math.min(500 * 2 ** tries, 5000)));
          },
        },
      ),
    [runId],
  );
  useEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [events]);

  return (
    <section className="live" aria-label="Live events">
      <h2>Live events · {problem ?? events.at(-1)?.run.status ?? "connecting"}</h2>
      <ol ref={list} aria-live="polite">
        {events.map((event) => (
          <li key={event.seq}>{event.message}</li>
        ))}
      </ol>
    </section>
  );
}
