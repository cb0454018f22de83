import { Play } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { codeOf } from "../api/errors";
import { StartRunDocument, type Priority, type WorkflowDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { randomKey } from "../api/randomKey";
import { useSchemaForm } from "../form/useSchemaForm";
import type { Label } from "../runs/Labels";
import { enteredLabels, LabelsField } from "../runs/LabelsField";
import { FormDialog } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { Checkbox, SelectField, TextField } from "../ui/Field";
import { useToast } from "../ui/Toasts";
import { useDraft } from "../ui/useDraft";
import { label } from "../ui/words";

const priorities: Priority[] = ["HIGH", "NORMAL", "LOW"];

export function StartRun({ workflow }: { workflow: WorkflowDetailFragment }) {
  const open = useDialogs();
  return (
    <button
      className="button primary"
      onClick={() => open((close) => <StartDialog workflow={workflow} onClose={close} />)}
    >
      <Play /> Start a run
    </button>
  );
}

/** What is entered beside the input. The key is kept with it, so a Start that is repeated after a reload finds the same run. */
interface Details {
  title: string;
  issueId: string;
  priority?: Priority;
  labels?: Label[];
  hold: boolean;
  idempotencyKey: string;
}

function StartDialog({ workflow, onClose }: { workflow: WorkflowDetailFragment; onClose: () => void }) {
  const mutate = useMutate();
  const navigate = useNavigate();
  const toast = useToast();
  const { id, inputSchemaText } = workflow.currentRevision;
  const input = useSchemaForm({ name: "Input", schemaText: inputSchemaText, draft: `input.${id}` });
  const [draft, setDraft] = useDraft<Details>(`start.${workflow.id}`);
  const [blank] = useState<Details>(() => ({ title: "", issueId: "", hold: false, idempotencyKey: randomKey() }));
  const details = draft ?? blank;
  const edit = (change: Partial<Details>) => setDraft({ ...details, ...change });

  const start = async () => {
    setDraft(details);
    const request = {
      workflowId: workflow.id,
      title: details.title.trim() || null,
      issueId: details.issueId.trim() || null,
      priority: details.priority,
      labels: details.labels && enteredLabels(details.labels),
      hold: details.hold && workflow.viewerCanEdit,
      idempotencyKey: details.idempotencyKey,
    };
    try {
      const { startRun } = await input.submit((value) =>
        mutate(StartRunDocument, { input: { ...request, input: value } }),
      );
      setDraft(null);
      if (startRun?.created === false) toast("Your earlier Start went through. This is its run.");
      if (startRun) await navigate(`/runs/${startRun.run.id}`);
    } catch (error) {
      if (codeOf(error) !== "IDEMPOTENCY_MISMATCH") throw error;
      setDraft((later) => ({ ...(later ?? details), idempotencyKey: randomKey() }));
      throw new Error(
        "Your earlier Start went through, with other details than these: its run is under Runs. Choose Start again only if you want a second run.",
        { cause: error },
      );
    }
  };

  return (
    <FormDialog title={`Start ${workflow.name}`} submit="Start" onSubmit={start} onClose={onClose}>
      <div className="field-pair">
        <TextField
          label="Title"
          placeholder={workflow.name}
          value={details.title}
          onChange={(event) => edit({ title: event.target.value })}
        />
        <TextField
          label="Issue ID"
          value={details.issueId}
          onChange={(event) => edit({ issueId: event.target.value })}
        />
      </div>
      {input.fields}
      <SelectField
        label="Priority"
        hint="Agents take the tasks of higher priority first."
        options={[["", "As the workflow says"], ...priorities.map((priority) => [priority, label(priority)] as const)]}
        value={details.priority ?? ""}
        onChange={(event) => edit({ priority: priorities.find((priority) => priority === event.target.value) })}
      />
      <LabelsField rows={details.labels ?? []} onChange={(labels) => edit({ labels })} />
      {workflow.viewerCanEdit && (
        <Checkbox
          label="Keep it on hold, to arrange its seats first"
          checked={details.hold}
          onChange={(event) => edit({ hold: event.target.checked })}
        />
      )}
    </FormDialog>
  );
}
