import { HolderChoicesDocument, ReassignSeatDocument } from "../api/generated";
import { useMutate } from "../api/hooks";
import { FormDialog } from "../ui/Dialog";
import { TextField, textOf } from "../ui/Field";
import { MemberPicker, pickedMember } from "../ui/MemberPicker";
import { useToast } from "../ui/Toasts";

interface Props {
  title: string;
  seatId: string;
  holderId: string;
  onClose: () => void;
}

export function HandOver({ title, seatId, holderId, onClose }: Props) {
  const mutate = useMutate();
  const toast = useToast();
  const handOver = async (form: FormData) => {
    const reason = textOf(form, "reason") || null;
    await mutate(ReassignSeatDocument, {
      input: { seatId, expectedHolderId: holderId, holderId: pickedMember(form), reason },
    });
    toast("The seat is handed over.");
  };
  return (
    <FormDialog title={title} submit="Hand over" onSubmit={handOver} onClose={onClose}>
      <p className="muted">The new holder keeps the seat for the rest of this run, and inherits no decision.</p>
      <MemberPicker
        legend="New holder"
        query={HolderChoicesDocument}
        variables={{ seatId }}
        choicesIn={(data) => data.seat?.holderChoices}
        hint="Only members who can take this seat are listed."
      />
      <TextField label="Reason" name="reason" />
    </FormDialog>
  );
}
