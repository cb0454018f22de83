import { useState } from "react";
import type { HappeningFragment } from "../api/generated";
import { Text } from "../content/Text";
import { Comment } from "../review/Context";
import { Card } from "../ui/Card";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/states";
import { lookOf, type AnyStatus, type Tone } from "../ui/Status";
import { Time } from "../ui/Time";
import { count } from "../ui/words";
import { useEvents } from "./useEvents";

const shownAtFirst = 15;

/** What one member, or a timer, did at one instant, with all that followed from it. */
type Action = [HappeningFragment, ...HappeningFragment[]];

function actionsIn(events: HappeningFragment[]): Action[] {
  const actions: Action[] = [];
  for (const event of events) {
    const last = actions.at(-1);
    if (last?.[0].at === event.at && last[0].actor?.id === event.actor?.id) last.push(event);
    else actions.push([event]);
  }
  return actions;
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
        {actionsIn(shown.toReversed()).map((action) => (
          <div key={action[0].id} className="timeline">
            <p className="row between small">
              <strong>{action[0].actor ? <Text>{action[0].actor.name}</Text> : "Automatic"}</strong>{" "}
              <span className="muted">
                <Time at={action[0].at} />
              </span>
            </p>
            <ol>
              {action.map((event) => (
                <li key={event.id} className={toneOf(event)}>
                  <Text>{event.message}</Text>
                  {event.type === "DECISION_RECORDED" && event.decision?.override && (
                    <Comment text={event.decision.comment} />
                  )}
                </li>
              ))}
            </ol>
          </div>
        ))}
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
