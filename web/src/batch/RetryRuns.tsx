import type { PickedFragment } from "../api/generated";
import { Checkbox } from "../ui/Field";
import { count } from "../ui/words";
import { BatchDialog, type BatchProps, type Outcome } from "./BatchDialog";
import { inFlight } from "./retryPlan";
import { RetryPreview } from "./RetryPreview";
import { RevisionField } from "./RevisionField";
import { useRetry } from "./useRetry";

export function RetryRuns(props: BatchProps) {
  const retrying = useRetry(props.runs, { revision: "own", move: false });
  const { choice, setChoice } = retrying;
  const open = props.runs.filter(inFlight).length;

  const retry = async (run: PickedFragment): Promise<Outcome> => {
    const result = await retrying.send(run);
    if ("skip" in result) return { tone: "neutral", text: result.skip };
    const { id: runId, status } = result.retry;
    const done = result.moved ? "Moved" : "Retried";
    return status === "FAILED"
      ? { tone: "warn", text: `${done}, and the new run has already failed.`, runId }
      : { tone: "good", text: `${done}.`, runId };
  };
  return (
    <BatchDialog
      {...props}
      title={`Retry ${count(props.runs.length, "run")}?`}
      submit="Retry the runs"
      ready={retrying.previewed && retrying.previews.some((preview) => "steps" in preview)}
      act={retry}
    >
      <p>Each goes on in a new run, with the same input and seats.</p>
      <RevisionField retrying={retrying} />
      {open > 0 && choice.revision !== "own" && (
        <Checkbox
          label={`Also move the ${count(open, "run")} in flight, which cancels them without their finally steps`}
          checked={choice.move}
          onChange={(event) => setChoice({ ...choice, move: event.target.checked })}
        />
      )}
      <RetryPreview retrying={retrying} />
    </BatchDialog>
  );
}
