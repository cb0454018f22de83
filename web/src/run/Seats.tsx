import { Plus } from "lucide-react";
import {
  AddSeatDocument,
  RemoveSeatDocument,
  type RunDetailFragment,
  type SeatRole,
  type StepDetailFragment,
} from "../api/generated";
import { useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { HandOver } from "../review/HandOver";
import { isOpen } from "../review/round";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { Checkbox, SelectField, textOf } from "../ui/Field";
import { Member } from "../ui/Member";
import { MemberPicker, pickedMember } from "../ui/MemberPicker";
import { label } from "../ui/words";

interface Props {
  run: RunDetailFragment;
  step: StepDetailFragment;
}

type Seat = StepDetailFragment["seats"][number];

export function Seats({ run, step }: Props) {
  const { can } = useViewer();
  const editable = can("EDITOR") && !run.endedAt && (isOpen(step.status) || step.status === "PENDING");
  if (step.seats.length === 0 && !editable) return null;
  return (
    <Card title="Seats" level={3} flush actions={editable && <AddSeat run={run} step={step} />}>
      <ul className="rows">
        {step.seats.map((seat) => (
          <li key={seat.id} className="row">
            <Member member={seat.holder} />
            <span className="muted small grow">{describe(seat)}</span>
            {editable && <SeatActions run={run} step={step} seat={seat} />}
          </li>
        ))}
        {step.seats.length === 0 && <li className="muted">Nobody has a seat at this step.</li>}
      </ul>
    </Card>
  );
}

function decides(role: SeatRole): boolean {
  return role === "REVIEWER" || role === "APPROVER";
}

function describe({ role, scope, provenance, decisionRequired }: Seat): string {
  const notes = [
    label(role),
    decides(role) && !decisionRequired && "waived",
    scope === "RUN" && "at every step",
    scope === "TEMPLATE" && "from the workflow",
    provenance === "AUTO" && "cast automatically",
    provenance === "ESCALATION" && "by escalation",
  ];
  return notes.filter(Boolean).join(", ");
}

function AddSeat({ run, step }: Props) {
  const mutate = useMutate();
  const roles: SeatRole[] = step.type === "REVIEW" ? ["APPROVER", "REVIEWER", "WATCHER"] : ["COLLABORATOR", "WATCHER"];
  const short = step.quorum?.rules.find((rule) => !rule.met);
  const add = (form: FormData) =>
    mutate(AddSeatDocument, {
      input: {
        runId: run.id,
        stepId: form.has("everywhere") ? null : step.stepId,
        role: textOf(form, "role") as SeatRole,
        holderId: pickedMember(form),
        claimAuto: false, // Adding must not unseat anyone: that is what reassigning is for.
      },
    });
  return (
    <DialogButton
      look="quiet"
      button={
        <>
          <Plus /> Add seat
        </>
      }
      title={`Add a seat at ${step.stepId}`}
      submit="Add seat"
      onSubmit={add}
    >
      <SelectField
        label="Role"
        name="role"
        defaultValue={short?.role}
        options={roles.map((role) => [role, label(role)])}
      />
      <MemberPicker legend="Holder" />
      <Checkbox label="At every step of this run" name="everywhere" />
    </DialogButton>
  );
}

function SeatActions({ run, step, seat }: Props & { seat: Seat }) {
  const mutate = useMutate();
  const open = useDialogs();
  const { name } = seat.holder;
  const reassign = () =>
    open((close) => (
      <HandOver title={`Reassign ${name}’s seat`} seatId={seat.id} holderId={seat.holder.id} onClose={close} />
    ));
  const waive = () =>
    mutate(AddSeatDocument, {
      input: {
        runId: run.id,
        stepId: step.stepId,
        role: seat.role,
        holderId: seat.holder.id,
        decisionRequired: false,
        claimAuto: false,
      },
    });

  return (
    <span className="row snug">
      <button className="button quiet" aria-label={`Reassign ${name}’s seat`} onClick={reassign}>
        Reassign
      </button>
      {seat.scope === "TEMPLATE" && seat.decisionRequired && (
        <DialogButton
          look="quiet"
          button="Waive"
          name={`Waive ${name}’s seat`}
          title={`Waive ${name}’s seat?`}
          submit="Waive"
          danger
          onSubmit={waive}
        >
          <p>This review stops waiting for {name}, and any decision of theirs here stops counting.</p>
        </DialogButton>
      )}
      {seat.scope !== "TEMPLATE" && (
        <DialogButton
          look="quiet"
          button="Remove"
          name={`Remove ${name}’s seat`}
          title={`Remove ${name}’s seat?`}
          submit="Remove"
          danger
          onSubmit={() => mutate(RemoveSeatDocument, { seatId: seat.id })}
        >
          <p>
            The seat goes from {seat.scope === "RUN" ? "every step of this run" : "this step"}, and open reviews are
            counted again. If it stood in for a seat from the workflow, that one applies again.
          </p>
        </DialogButton>
      )}
    </span>
  );
}
