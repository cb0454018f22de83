import { Plus } from "lucide-react";
import { useState } from "react";
import { AddSeatDocument, SeatChoicesDocument, type SeatRole, type StepDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { DialogButton } from "../ui/Dialog";
import { Checkbox, SelectField, textOf } from "../ui/Field";
import { MemberPicker, pickedMember } from "../ui/MemberPicker";
import { label } from "../ui/words";

interface Props {
  step: StepDetailFragment;
  roles: SeatRole[];
}

export function AddSeat({ runId, step, roles }: Props & { runId: string }) {
  const mutate = useMutate();
  const add = (form: FormData) =>
    mutate(AddSeatDocument, {
      input: {
        runId,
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
      <SeatFields step={step} roles={roles} />
    </DialogButton>
  );
}

function SeatFields({ step, roles }: Props) {
  const unmet = step.quorum?.rules.find((rule) => !rule.met && roles.includes(rule.role));
  const [role, setRole] = useState(unmet?.role ?? roles[0] ?? "WATCHER");
  const [everyStep, setEveryStep] = useState(false);
  return (
    <>
      <SelectField
        label="Role"
        name="role"
        value={role}
        options={roles.map((option) => [option, label(option)])}
        onChange={(event) => setRole(event.target.value as SeatRole)}
      />
      <Checkbox
        label="At every step of this run"
        name="everywhere"
        checked={everyStep}
        onChange={(event) => setEveryStep(event.target.checked)}
      />
      <MemberPicker
        legend="Holder"
        query={SeatChoicesDocument}
        variables={{ stepRunId: step.id, role, everyStep }}
        choicesIn={(data) => data.stepRun?.seatChoices}
      />
    </>
  );
}
