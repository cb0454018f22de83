import { Play } from "lucide-react";
import { useRef, useState } from "react";
import { useNavigate } from "react-router";
import { StartRunDocument, type WorkflowDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { randomKey } from "../api/randomKey";
import { stringify } from "../api/rawJson";
import { useViewer } from "../app/viewer";
import { useSchemaForm } from "../form/useSchemaForm";
import { FormDialog } from "../ui/Dialog";
import { Checkbox, TextField, textOf } from "../ui/Field";

export function StartRun({ workflow }: { workflow: WorkflowDetailFragment }) {
  // The form keeps the schema that it opened with, even if a revision is saved meanwhile.
  const [opened, setOpened] = useState<WorkflowDetailFragment>();
  return (
    <>
      <button className="button primary" onClick={() => setOpened(workflow)}>
        <Play /> Start a run
      </button>
      {opened && <StartDialog workflow={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function StartDialog({ workflow, onClose }: { workflow: WorkflowDetailFragment; onClose: () => void }) {
  const { can } = useViewer();
  const mutate = useMutate();
  const navigate = useNavigate();
  const { id, inputSchemaText } = workflow.currentRevision;
  const input = useSchemaForm({ name: "Input", schemaText: inputSchemaText, draft: `input.${id}` });
  // Sending the same form again, after an answer was lost, finds the same run.
  const keys = useRef(new Map<string, string>());

  const start = async (form: FormData) => {
    const request = {
      workflowId: workflow.id,
      title: textOf(form, "title") || null,
      issueId: textOf(form, "issue") || null,
      input: input.value(),
      hold: form.has("hold"),
    };
    const idempotencyKey = keys.current.get(stringify(request)) ?? randomKey();
    keys.current.set(stringify(request), idempotencyKey);
    const { startRun } = await mutate(StartRunDocument, { input: { ...request, idempotencyKey } });
    input.clear();
    if (startRun) await navigate(`/runs/${startRun.run.id}`);
  };

  return (
    <FormDialog title={`Start ${workflow.name}`} submit="Start" onSubmit={start} onClose={onClose}>
      <div className="field-pair">
        <TextField label="Title" name="title" placeholder={workflow.name} />
        <TextField label="Issue ID" name="issue" />
      </div>
      {input.fields}
      {can("EDITOR") && <Checkbox label="Keep it on hold, to arrange its seats first" name="hold" />}
    </FormDialog>
  );
}
