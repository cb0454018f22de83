import { useMemo } from "react";
import { codeOf } from "../api/errors";
import { UpdateWorkflowDocument, type WorkflowDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { Diff } from "../content/Diff";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { ErrorNotice, Notice } from "../ui/Notice";
import { useToast } from "../ui/Toasts";
import { useDraft } from "../ui/useDraft";
import { asText, combine, contentOf, same, type Content } from "./content";
import { Unsaved } from "./Unsaved";
import { useSave } from "./useSave";
import { WorkflowForm } from "./WorkflowForm";

/** Unsaved work, and the saved content that it began from. */
interface Draft {
  base: Content;
  mine: Content;
}

export function EditWorkflow({ workflow }: { workflow: WorkflowDetailFragment }) {
  const mutate = useMutate();
  const toast = useToast();
  const [stored, setDraft] = useDraft<Draft>(`workflow.${workflow.id}`);

  const saved = contentOf(workflow);
  const draft = stored && !same(stored.mine, saved) ? stored : null;
  const action = useSave(draft?.mine ?? saved);
  // A revision that only changed the status is no conflict.
  const conflict = draft && !same(draft.base, saved) && !action.busy ? draft : null;
  const edit = (mine: Content, base = draft?.base ?? saved) => setDraft(same(mine, saved) ? null : { base, mine });

  const save = (mine: Content) =>
    action.run(async () => {
      const input = { workflowId: workflow.id, expectedRevision: workflow.revisionNumber, ...mine };
      const now = (await mutate(UpdateWorkflowDocument, { input })).updateWorkflow?.workflow;
      if (!now) return;
      // What was typed while the save was on its way stays, as a draft of the new revision.
      setDraft((later) => (later && !same(later.mine, mine) ? { base: contentOf(now), mine: later.mine } : null));
      toast(`Saved as revision ${now.revisionNumber}.`);
    });

  if (!workflow.viewerCanEdit) {
    return (
      <>
        {draft && <Unsaved content={draft.mine} onDiscard={() => setDraft(null)} />}
        {draft && <h2 className="section-title">The saved definition</h2>}
        <WorkflowForm content={saved} />
      </>
    );
  }
  return (
    <>
      {conflict && (
        <Conflict
          draft={conflict}
          workflow={workflow}
          onCombine={(both) => edit(both, saved)}
          onOverwrite={() => save(conflict.mine)}
        />
      )}
      <WorkflowForm
        content={draft?.mine ?? saved}
        onChange={edit}
        onSubmit={() => draft && !conflict && save(draft.mine)}
      >
        {!(conflict && codeOf(action.error) === "REVISION_CONFLICT") && draft && <ErrorNotice error={action.error} />}
        <div className="row">
          <button className="button primary" aria-disabled={!draft || conflict !== null || action.busy}>
            Save
          </button>
          {draft && (
            <DialogButton
              look="quiet"
              button="Discard my changes"
              title="Discard your changes?"
              submit="Discard"
              danger
              onSubmit={() => setDraft(null)}
            >
              <p>The editor goes back to revision {workflow.revisionNumber}.</p>
            </DialogButton>
          )}
          <span className="muted small">
            {conflict
              ? "Not saved: settle the conflict above."
              : draft
                ? "Unsaved changes, kept in this tab."
                : "No changes."}
          </span>
        </div>
      </WorkflowForm>
    </>
  );
}

interface ConflictProps {
  draft: Draft;
  workflow: WorkflowDetailFragment;
  onCombine: (both: Content) => void;
  onOverwrite: () => void;
}

function Conflict({ draft, workflow, onCombine, onOverwrite }: ConflictProps) {
  const both = useMemo(() => combine(draft.base, draft.mine, workflow), [draft, workflow]);
  const { name } = workflow.currentRevision.createdBy;
  const choices = (
    <>
      {both && (
        <button className="button primary" onClick={() => onCombine(both)}>
          Combine both
        </button>
      )}
      <button className="button" onClick={onOverwrite}>
        Save mine instead
      </button>
    </>
  );
  return (
    <>
      <Notice tone="warn" action={choices}>
        <strong>
          <Text>{name}</Text> saved revision {workflow.revisionNumber} while you were editing.
        </strong>{" "}
        Your text is still in the editor, and theirs stays among the revisions.
        {!both && " You both changed the same part, so copy in what you want of theirs."}
      </Notice>
      <Card title="What they changed" flush>
        <Diff before={asText(draft.base)} after={asText(contentOf(workflow))} code folded />
      </Card>
    </>
  );
}
