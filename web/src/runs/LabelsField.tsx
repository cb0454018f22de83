import { Plus, X } from "lucide-react";
import type { Label } from "./Labels";

const mostLabels = 20;

/** The labels that were entered, without rows that were left empty. */
export function enteredLabels(rows: Label[]): Label[] {
  return rows.map(({ name, value }) => ({ name: name.trim(), value })).filter(({ name, value }) => name || value);
}

export function LabelsField({ rows, onChange }: { rows: Label[]; onChange: (rows: Label[]) => void }) {
  return (
    <fieldset className="field">
      <legend>Labels</legend>
      {rows.map((row, index) => (
        <div key={index} className="label-entry">
          {(["name", "value"] as const).map((part) => (
            <input
              key={part}
              aria-label={`Label ${index + 1}, ${part}`}
              placeholder={part}
              autoCapitalize="none"
              autoComplete="off"
              required={part === "name" && row.value !== ""}
              value={row[part]}
              onChange={(event) => onChange(rows.with(index, { ...row, [part]: event.target.value }))}
            />
          ))}
          <button
            type="button"
            className="button quiet"
            aria-label={`Remove label ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          >
            <X />
          </button>
        </div>
      ))}
      {rows.length < mostLabels && (
        <div>
          <button type="button" className="button" onClick={() => onChange([...rows, { name: "", value: "" }])}>
            <Plus /> Add a label
          </button>
        </div>
      )}
    </fieldset>
  );
}
