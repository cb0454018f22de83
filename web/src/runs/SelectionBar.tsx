import { Ban, RotateCcw } from "lucide-react";
import { CancelRuns } from "../batch/CancelRuns";
import { RetryRuns } from "../batch/RetryRuns";
import { useDialogs } from "../ui/dialogs";
import { ErrorNotice } from "../ui/Notice";
import { useAction } from "../ui/useAction";
import { count } from "../ui/words";
import { mostSelected, type Selection } from "./useSelection";

/** What can be done with the ticked runs. `matching` counts the runs on all pages of the list. */
export function SelectionBar({ selection, matching }: { selection: Selection; matching: number }) {
  const open = useDialogs();
  const action = useAction();
  const { runs, clear } = selection;
  return (
    <div className="action-bar selection-bar stack tight" role="group" aria-label="Selected runs">
      <ErrorNotice error={action.error} />
      <div className="row">
        <div className="row grow">
          <strong role="status">{count(runs.length, "run")} selected</strong>
          {runs.length < Math.min(matching, mostSelected) && (
            <button
              className="button quiet"
              aria-disabled={action.busy}
              onClick={() => action.run(selection.selectMatching)}
            >
              {matching > mostSelected ? `Select the newest ${mostSelected}` : `Select all ${matching}`}
            </button>
          )}
          <button className="button quiet" onClick={clear}>
            Clear
          </button>
        </div>
        <div className="row">
          <button
            className="button"
            onClick={() => open((close) => <CancelRuns runs={runs} onDone={clear} onClose={close} />)}
          >
            <Ban /> Cancel runs
          </button>
          <button
            className="button primary"
            onClick={() => open((close) => <RetryRuns runs={runs} onDone={clear} onClose={close} />)}
          >
            <RotateCcw /> Retry or move
          </button>
        </div>
      </div>
    </div>
  );
}
