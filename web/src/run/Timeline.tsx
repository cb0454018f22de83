import { useEffect, useState } from "react";
import { EventsDocument, type HappeningFragment } from "../api/generated";
import { useConnection } from "../api/hooks";
import { Card } from "../ui/Card";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/states";
import { lookOf, type AnyStatus, type Tone } from "../ui/Status";
import { Time } from "../ui/Time";
import { count } from "../ui/words";

const shownAtFirst = 15;
const retryMs = 3000;

/** A run's events up to its version. Events never change, so only those after the last one read are asked for. */
function useEvents(runId: string, version: number) {
  const { client } = useConnection();
  const [read, setRead] = useState<{ events: HappeningFragment[]; after?: string | null; error?: unknown }>({
    events: [],
  });
  const behind = (read.events.at(-1)?.seq ?? 0) < version;

  useEffect(() => {
    if (!behind) return;
    let wanted = true;
    const readOn = async () => {
      try {
        const variables = { runId, after: read.after };
        const { data } = await client.query({ query: EventsDocument, variables, fetchPolicy: "no-cache" });
        const page = data?.run?.events;
        if (!wanted || !page?.nodes.length) return;
        setRead({ events: [...read.events, ...page.nodes], after: page.pageInfo.endCursor });
      } catch (error) {
        if (wanted) setRead({ ...read, error });
      }
    };
    const timer = setTimeout(() => void readOn(), read.error ? retryMs : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [client, runId, behind, read]);
  return read;
}

export function Timeline({ runId, version }: { runId: string; version: number }) {
  const { events, error } = useEvents(runId, version);
  const [all, setAll] = useState(false);
  const shown = all ? events : events.slice(-shownAtFirst);
  return (
    <Card title="Timeline" level={3} note="newest first">
      <div className="stack">
        <ErrorNotice error={error} />
        {events.length === 0 && !error && <Pending />}
        <ol className="timeline">
          {shown.toReversed().map((event) => (
            <li key={event.id} className={toneOf(event)}>
              <p>{event.message}</p>
              <span className="muted small">
                <Time at={event.at} />
              </span>
            </li>
          ))}
        </ol>
        {shown.length < events.length && (
          <button className="button" onClick={() => setAll(true)}>
            Show {count(events.length - shown.length, "earlier event")}
          </button>
        )}
      </div>
    </Card>
  );
}

function toneOf({ type, to }: HappeningFragment): Tone {
  if (type === "ATTEMPT_FAILED") return "bad";
  if (type === "REWORK_STARTED" || type === "REVIEW_ESCALATED") return "warn";
  return to ? lookOf(to as AnyStatus)[0] : "neutral";
}
