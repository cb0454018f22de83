import { CancelRunDocument, type PickedFragment } from "../api/generated";
import { useConnection } from "../api/hooks";
import { TextField, textOf } from "../ui/Field";
import { count } from "../ui/words";
import { BatchDialog, type BatchProps, type Outcome } from "./BatchDialog";
import { inFlight } from "./retryPlan";

export function CancelRuns(props: BatchProps) {
  const { client } = useConnection();
  const open = props.runs.filter(inFlight).length;
  const cancel = async (run: PickedFragment, form: FormData): Promise<Outcome> => {
    if (!inFlight(run)) return { tone: "neutral", text: "It had already ended." };
    const variables = { input: { runId: run.id, reason: textOf(form, "reason") || null } };
    await client.mutate({ mutation: CancelRunDocument, variables, fetchPolicy: "no-cache" });
    return { tone: "good", text: "Canceled." };
  };
  return (
    <BatchDialog
      {...props}
      title={`Cancel ${count(open, "run")}?`}
      submit="Cancel the runs"
      danger
      ready={open > 0}
      act={cancel}
    >
      <p>
        Work in progress stops. A run that has finally steps ends once they have.
        {open < props.runs.length && ` ${count(props.runs.length - open, "selected run")} had already ended.`}
      </p>
      <TextField label="Reason" name="reason" />
    </BatchDialog>
  );
}
