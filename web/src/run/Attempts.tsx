import { useState } from "react";
import { AttemptReportsDocument, type StepDetailFragment, type TriedFragment } from "../api/generated";
import { usePolledChanges } from "../api/usePolledChanges";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { Member } from "../ui/Member";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";
import { duration } from "../ui/words";
import { Log } from "./Log";
import { Usage } from "./Usage";

export function Attempts({ step: { id, attempts, run } }: { step: StepDetailFragment }) {
  // A report of progress or usage writes no event.
  usePolledChanges(AttemptReportsDocument, attempts.some(isRunning) ? { stepRunId: id } : null);
  return (
    <Card title="Attempts" level={3} flush>
      <ol className="rows">
        {attempts.map((attempt) => (
          <Attempt key={attempt.id} attempt={attempt} erased={run.redactedAt !== null} />
        ))}
      </ol>
    </Card>
  );
}

function isRunning({ status }: TriedFragment): boolean {
  return status === "RUNNING";
}

/** A running attempt opens on its log, which stays open when the attempt ends. */
function Attempt({ attempt, erased }: { attempt: TriedFragment; erased: boolean }) {
  const [open, setOpen] = useState(isRunning(attempt));
  return (
    <li>
      <div className="row">
        <span className="muted">{attempt.number}</span>
        <Member member={attempt.member} />
        <span className="facts small grow">
          {attempt.worker && <Text>{attempt.worker}</Text>}
          <Time at={attempt.startedAt} />
          {attempt.endedAt && <span>{duration(attempt.startedAt, attempt.endedAt)}</span>}
        </span>
        <Status of={attempt.status} />
      </div>
      <p className="facts small attempt-report">
        {attempt.progress && (
          <strong>
            <Text>{attempt.progress}</Text>
          </strong>
        )}
        <Usage usage={attempt.usage} />
      </p>
      {attempt.errorMessage && (
        <p className="comment plain">
          <Text>{attempt.errorMessage}</Text>
        </p>
      )}
      {!erased && (
        <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary className="small">Log</summary>
          {open && <Log attempt={attempt} />}
        </details>
      )}
    </li>
  );
}
