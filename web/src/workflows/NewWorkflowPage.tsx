import { useEffect, useId, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { extensionOf, messageOf } from "../api/errors";
import { CreateWorkflowDocument } from "../api/generated";
import { useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { FieldProblems } from "../form/SchemaFields";
import { Checkbox, Field } from "../ui/Field";
import { ErrorNotice } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { Empty } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import type { Content } from "./content";
import { Unsaved } from "./Unsaved";
import { useSave } from "./useSave";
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
  const [draft, setDraft] = useDraft<Content & { key?: string }>("new-workflow");
  const [publish, setPublish] = useState(true);
  const content = draft ?? { name: "", description: "", definition: starter(member.handle) };
  const action = useSave(content);
  const keyRefused = extensionOf(action.error, "field") === "key";

  const create = async () => {
    const input = {
      ...content,
      key: content.key?.trim() || null,
      status: publish ? ("PUBLISHED" as const) : ("DRAFT" as const),
    };
    const { createWorkflow } = await mutate(CreateWorkflowDocument, { input });
    if (!createWorkflow) return;
    await navigate(`/workflows/${encodeURIComponent(createWorkflow.workflow.key)}`);
    setDraft(null);
  };

  return (
    <div className="page stack">
      <PageHeader title="New workflow" back={["/workflows", "Workflows"]} />
      {can("EDITOR") ? (
        <WorkflowForm
          content={content}
          onChange={setDraft}
          onSubmit={() => action.run(create)}
          keyField={
            <KeyField
              value={content.key ?? ""}
              problem={keyRefused ? messageOf(action.error) : undefined}
              onChange={(key) => setDraft({ ...content, key })}
            />
          }
        >
          {!keyRefused && <ErrorNotice error={action.error} />}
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
      ) : draft ? (
        <Unsaved content={draft} onDiscard={() => setDraft(null)} />
      ) : (
        <Empty title="Only editors make workflows">An admin can change your access.</Empty>
      )}
    </div>
  );
}

function KeyField({ value, problem, onChange }: { value: string; problem?: string; onChange: (key: string) => void }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (problem) input.current?.focus();
  }, [problem]);
  return (
    <Field label="Key" optional>
      {(control) => (
        <>
          <input
            {...control}
            ref={input}
            autoComplete="off"
            spellCheck={false}
            placeholder="Made from the name"
            aria-invalid={problem !== undefined}
            aria-describedby={problem && id}
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
          <FieldProblems id={id} sentences={problem ? [problem] : []} />
        </>
      )}
    </Field>
  );
}
