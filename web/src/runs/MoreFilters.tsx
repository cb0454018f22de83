import { ListFilter, X } from "lucide-react";
import { useState } from "react";
import { OpenStepsDocument, type RunFilter } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { FormDialog } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { SelectField, TextField, textOf, TimeField, timeOf } from "../ui/Field";
import { useFilters } from "../ui/filters";
import { exactTime } from "../ui/Time";
import { labelText, readLabel } from "./Labels";
import { enteredLabels, LabelsField } from "./LabelsField";

/** The conditions that the address holds for this file's filters. The server refuses those that make no sense. */
export function useMoreFilters(): RunFilter {
  const filters = useFilters();
  const revision = filters.get("revision");
  return {
    labels: filters.all("label").map(readLabel),
    atStep: filters.get("step"),
    revisionNumber: revision === undefined ? undefined : Number(revision) || 0,
    endedAfter: filters.get("ended-after"),
    endedBefore: filters.get("ended-before"),
  };
}

export function MoreFilters() {
  const open = useDialogs();
  return (
    <button className="button" onClick={() => open((close) => <MoreFiltersDialog onClose={close} />)}>
      <ListFilter /> More filters
    </button>
  );
}

function MoreFiltersDialog({ onClose }: { onClose: () => void }) {
  const filters = useFilters();
  const workflowId = filters.get("workflow");
  const [labels, setLabels] = useState(() => filters.all("label").map(readLabel));
  const [step, setStep] = useState(filters.get("step") ?? "");
  const counts = useLiveQuery(OpenStepsDocument, workflowId ? { workflowId } : null).data?.workflow?.openSteps ?? [];
  const steps = new Set(["", ...counts.map(({ stepId }) => stepId), step]);

  const apply = (form: FormData) =>
    filters.set({
      label: enteredLabels(labels).map(labelText),
      step: textOf(form, "step"),
      revision: textOf(form, "revision"),
      "ended-after": timeOf(form, "after"),
      "ended-before": timeOf(form, "before"),
    });
  return (
    <FormDialog title="More filters" submit="Show the runs" onSubmit={apply} onClose={onClose}>
      <LabelsField rows={labels} onChange={setLabels} />
      <div className="field-pair">
        <TimeField label="Ended after" name="after" initial={filters.get("ended-after")} />
        <TimeField label="Ended before" name="before" initial={filters.get("ended-before")} />
      </div>
      {workflowId ? (
        <div className="field-pair">
          <SelectField
            label="Open at step"
            name="step"
            options={[...steps].map((stepId) => [stepId, stepId || "Any step"])}
            value={step}
            onChange={(event) => setStep(event.target.value)}
          />
          <TextField label="Revision" name="revision" type="number" min={1} defaultValue={filters.get("revision")} />
        </div>
      ) : (
        <p className="hint">To filter by step or revision, choose a workflow first.</p>
      )}
    </FormDialog>
  );
}

const wordings: Record<string, (value: string) => string> = {
  label: (text) => text,
  step: (stepId) => `At ${stepId}`,
  revision: (number) => `Revision ${number}`,
  "ended-after": (at) => `Ended after ${exactTime(at)}`,
  "ended-before": (at) => `Ended before ${exactTime(at)}`,
};

/** The dialog's filters that are in force, each with a way to remove it. */
export function AppliedFilters() {
  const filters = useFilters();
  return (
    <div className="row">
      {Object.entries(wordings).flatMap(([name, say]) =>
        [...new Set(filters.all(name))].map((value) => (
          <button
            key={`${name} ${value}`}
            className="applied-filter"
            onClick={() => filters.set({ [name]: filters.all(name).filter((other) => other !== value) })}
          >
            <span className="visually-hidden">Remove the filter </span>
            <Text>{say(value)}</Text>
            <X />
          </button>
        )),
      )}
    </div>
  );
}
