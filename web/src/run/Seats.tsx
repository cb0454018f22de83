import type { RunDetailFragment, StepDetailFragment, TallyFragment } from "../api/generated";
import { isOpen } from "../review/round";
import { Card } from "../ui/Card";
import { Holder } from "../ui/Member";
import { label } from "../ui/words";
import { AddSeat } from "./AddSeat";
import { SeatActions, type Seat } from "./SeatActions";

export function Seats({ run, step }: { run: RunDetailFragment; step: StepDetailFragment }) {
  // `seats` is always the present, which says nothing of a round that is over.
  if (step.quorum && step.quorum.outcome !== "PENDING") return <PastSeats quorum={step.quorum} />;
  if (step.superseded) return null;

  const unended = isOpen(step.status) || step.status === "PENDING";
  const useful = step.type === "REVIEW" ? ["APPROVER", "REVIEWER", "WATCHER"] : ["COLLABORATOR", "WATCHER"];
  const roles = useful.flatMap((role) => step.viewerCanAddSeatAs.filter((allowed) => unended && allowed === role));
  if (step.seats.length === 0 && roles.length === 0) return null;
  return (
    <Card
      title="Seats"
      level={3}
      note={!unended && "as they are now"}
      flush
      actions={roles.length > 0 && <AddSeat runId={run.id} step={step} roles={roles} />}
    >
      <ul className="rows">
        {step.seats.map((seat) => (
          <li key={seat.id} className="row">
            <Holder member={seat.holder} />
            {step.advisorySeats.some(({ id }) => id === seat.id) && (
              <span className="badge warn">Counts for no rule</span>
            )}
            <span className="muted small grow">{describe(seat)}</span>
            {unended && <SeatActions runId={run.id} stepId={step.stepId} seat={seat} />}
          </li>
        ))}
        {step.seats.length === 0 && <li className="muted">Nobody has a seat at this step.</li>}
      </ul>
    </Card>
  );
}

function PastSeats({ quorum }: { quorum: TallyFragment }) {
  const ballots = [...quorum.rules.flatMap((rule) => rule.ballots), ...quorum.excluded];
  const seats = [...new Map(ballots.map((ballot) => [ballot.seatId, ballot])).values()];
  if (seats.length === 0) return null;
  return (
    <Card title="Seats" level={3} note="as tallied when this round ended" flush>
      <ul className="rows">
        {seats.map((seat) => (
          <li key={seat.seatId} className="row">
            <Holder member={seat.holder} />
            <span className="muted small">
              {label(seat.role)}
              {quorum.excluded.some(({ seatId }) => seatId === seat.seatId) && ", excluded"}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function describe({ role, scope, provenance, decisionRequired }: Seat): string {
  const notes = [
    label(role),
    (role === "REVIEWER" || role === "APPROVER") && !decisionRequired && "waived",
    scope === "RUN" && "at every step",
    scope === "TEMPLATE" && "from the workflow",
    provenance === "AUTO" && "cast automatically",
    provenance === "ESCALATION" && "by escalation",
  ];
  return notes.filter(Boolean).join(", ");
}
