import { ArrowUpFromLine, RotateCcw } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import type { RunDetailFragment } from "../api/generated";
import { useConnection } from "../api/hooks";
import { inFlight, planRetry } from "../batch/retryPlan";
import { RetryPreview } from "../batch/RetryPreview";
import { RevisionField } from "../batch/RevisionField";
import { useRetry } from "../batch/useRetry";
import { FormDialog } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";

/** Retries a run that has ended, or moves one in flight to a newer revision. */
export function RetryRun({ run }: { run: RunDetailFragment }) {
  const open = useDialogs();
  const show = () => open((close) => <RetryDialog run={run} onClose={close} />);
  if (run.viewerCanRetry) {
    return (
      <button className="button primary" onClick={show}>
        <RotateCcw /> Retry
      </button>
    );
  }
  return (
    seemsMovable(run) && (
      <button className="button" onClick={show}>
        <ArrowUpFromLine /> Move to a newer revision
      </button>
    )
  );
}

/** The server may still refuse, as it does once a step that has an undo has begun. */
function seemsMovable(run: RunDetailFragment): boolean {
  const { viewerCanEdit, status } = run.workflow;
  return (
    viewerCanEdit &&
    status === "PUBLISHED" &&
    inFlight(run) &&
    "cancel" in planRetry(run, { revision: "newest", move: true })
  );
}

function RetryDialog({ run, onClose }: { run: RunDetailFragment; onClose: () => void }) {
  const connection = useConnection();
  const navigate = useNavigate();
  const move = inFlight(run);
  const [runs] = useState([run]);
  const retrying = useRetry(runs, { revision: move ? "newest" : "own", move });
  const retry = async () => {
    const result = await retrying.send(run).finally(connection.refresh);
    if ("skip" in result) throw new Error(result.skip);
    await navigate(`/runs/${result.retry.id}`);
  };
  return (
    <FormDialog
      title={move ? "Move this run?" : "Retry this run?"}
      submit={move ? "Move the run" : "Retry the run"}
      ready={retrying.previewed}
      onSubmit={retry}
      onClose={onClose}
    >
      <p>
        {move && "This run is canceled, without its finally steps. "}A new run starts with the same input and seats.
      </p>
      <RevisionField retrying={retrying} newerOnly={move} />
      <RetryPreview retrying={retrying} />
    </FormDialog>
  );
}
