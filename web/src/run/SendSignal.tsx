import { SignalRunDocument, type StepDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { useSchemaForm } from "../form/useSchemaForm";
import { FormDialog } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { useToast } from "../ui/Toasts";

interface Props {
  runId: string;
  step: StepDetailFragment;
}

/** The signal is for the round that was shown when the dialog opened, so rework meanwhile refuses it. */
export function SendSignal(props: Props) {
  const open = useDialogs();
  return (
    <button className="button primary" onClick={() => open((close) => <SignalDialog {...props} onClose={close} />)}>
      Send signal
    </button>
  );
}

function SignalDialog({ runId, step, onClose }: Props & { onClose: () => void }) {
  const mutate = useMutate();
  const toast = useToast();
  const { id, stepId, round, definition } = step;
  const form = useSchemaForm({ name: "Payload", schemaText: definition.outputSchemaText, draft: `signal.${id}` });

  const send = async () => {
    const { signalRun } = await form.submit((payload) =>
      mutate(SignalRunDocument, { input: { runId, stepId, round, payload } }),
    );
    if (signalRun?.stepRun.status === "PENDING") toast("The signal is kept until the step opens.");
  };

  return (
    <FormDialog title={`Send a signal to ${stepId}`} submit="Send" onSubmit={send} onClose={onClose}>
      <p className="muted">The payload becomes the step’s output, and cannot be changed afterwards.</p>
      {form.fields}
    </FormDialog>
  );
}
