import { Ban, Play } from "lucide-react";
import { Link } from "react-router";
import { CancelRunDocument, ReleaseRunDocument, type RunDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { DialogButton } from "../ui/Dialog";
import { TextField, textOf } from "../ui/Field";
import { EraseRun } from "./EraseRun";
import { RetryRun } from "./RetryRun";

export function RunActions({ run }: { run: RunDetailFragment }) {
  const mutate = useMutate();
  const runId = run.id;
  const hasFinally = run.revision.steps.some(({ final }) => final);

  const cancel = (form: FormData, force: boolean) =>
    mutate(CancelRunDocument, { input: { runId, force, reason: textOf(form, "reason") || null } });

  return (
    <>
      {run.viewerCanRedact && <EraseRun run={run} />}
      {run.viewerCanStart && (
        <DialogButton
          look="primary"
          button={
            <>
              <Play /> Start
            </>
          }
          title="Start this run?"
          submit="Start the run"
          onSubmit={() => mutate(ReleaseRunDocument, { runId })}
        >
          <p>The run is on hold. Its first steps open as soon as it starts.</p>
        </DialogButton>
      )}
      {run.viewerCanCancel && (
        <DialogButton
          button={
            <>
              <Ban /> Cancel run
            </>
          }
          title="Cancel this run?"
          submit="Cancel the run"
          danger
          onSubmit={(form) => cancel(form, false)}
        >
          <p>
            Work in progress stops, and{" "}
            {hasFinally ? "the run ends once its finally steps have" : "the run leaves every inbox"}.
          </p>
          <TextField label="Reason" name="reason" />
        </DialogButton>
      )}
      {hasFinally && run.viewerCanForceCancel && (
        <DialogButton
          button="Force cancel"
          title="End this run without its finally steps?"
          submit="End the run"
          danger
          onSubmit={(form) => cancel(form, true)}
        >
          <p>The run ends at once. Whatever its finally steps would undo or clean up is left as it is.</p>
          {!run.outcome && <TextField label="Reason" name="reason" />}
        </DialogButton>
      )}
      {run.retriedAs && (
        <Link className="button" to={`/runs/${run.retriedAs.id}`}>
          Open its retry
        </Link>
      )}
      <RetryRun run={run} />
    </>
  );
}
