import { useState } from "react";
import { useNavigate } from "react-router";
import { CreateWorkflowDocument } from "../api/generated";
import { useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Checkbox } from "../ui/Field";
import { ErrorNotice } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { Empty } from "../ui/states";
import { useAction } from "../ui/useAction";
import { useDraft } from "../ui/useDraft";
import type { Content } from "./content";
import { WorkflowForm } from "./WorkflowForm";

/** A definition that its author can run alone, to see how a run goes. */
function starter(handle: string): string {
  return `steps:
  - step_id: draft
    type: human_task # or agent_task, with an agent as the target
    target: ${JSON.stringify(handle)}
    prompt: Write a first draft.

  - step_id: review
    type: review
    prompt: Is the draft ready?
    seats:
      - {role: approver, member: ${JSON.stringify(handle)}}
    exclude: [] # without this line, authors cannot approve their own work
`;
}

export function NewWorkflowPage() {
  const { member, can } = useViewer();
  const mutate = useMutate();
  const navigate = useNavigate();
  const action = useAction();
  const [draft, setDraft] = useDraft<Content>("new-workflow");
  const [publish, setPublish] = useState(true);
  const content = draft ?? { name: "", description: "", definition: starter(member.handle) };

  const create = async () => {
    const input = { ...content, status: publish ? ("PUBLISHED" as const) : ("DRAFT" as const) };
    const { createWorkflow } = await mutate(CreateWorkflowDocument, { input });
    if (!createWorkflow) return;
    await navigate(`/workflows/${encodeURIComponent(createWorkflow.workflow.key)}`);
    setDraft(null);
  };

  return (
    <div className="page stack">
      <PageHeader title="New workflow" back={["/workflows", "Workflows"]} />
      {can("EDITOR") ? (
        <WorkflowForm content={content} onChange={setDraft} onSubmit={() => action.run(create)}>
          <ErrorNotice error={action.error} />
          <div className="row">
            <button className="button primary" aria-disabled={action.busy}>
              Create workflow
            </button>
            <Checkbox
              label="Publish it, so that runs can start"
              checked={publish}
              onChange={(event) => setPublish(event.target.checked)}
            />
          </div>
        </WorkflowForm>
      ) : (
        <Empty title="Only editors make workflows">An admin can change your access.</Empty>
      )}
    </div>
  );
}
