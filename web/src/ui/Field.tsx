import { useId, type ComponentProps, type ReactNode } from "react";
import { submitOnModEnter } from "./useShortcuts";

interface Labels {
  label: string;
  hint?: string;
  optional?: boolean;
}

interface Props extends Labels {
  children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

/** Ties a label and a hint to the control that it is given. */
export function Field({ label, hint, optional, children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <div>
        <label htmlFor={id}>{label}</label>
        {optional && <span className="hint"> optional</span>}
      </div>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p className="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...input }: Omit<Labels, "optional"> & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint} optional={!input.required && !input.readOnly}>
      {(control) => <input autoComplete="off" {...control} {...input} />}
    </Field>
  );
}

export function TextAreaField({ label, hint, ...area }: Omit<Labels, "optional"> & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint} optional={!area.required && !area.readOnly}>
      {(control) => <textarea rows={3} onKeyDown={submitOnModEnter} {...control} {...area} />}
    </Field>
  );
}

type SelectProps = Labels & ComponentProps<"select"> & { options: (readonly [value: string, text: string])[] };

export function SelectField({ label, hint, optional, options, ...select }: SelectProps) {
  return (
    <Field label={label} hint={hint} optional={optional}>
      {(control) => (
        <select {...control} {...select}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A date and time in the browser's zone. `timeOf` reads it. */
export function TimeField({ initial, ...field }: Labels & { name: string; initial?: string; required?: boolean }) {
  const at = new Date(initial ?? NaN);
  const local = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toJSON() as string | null;
  return <TextField type="datetime-local" max="9999-12-31T23:59" defaultValue={local?.slice(0, 16)} {...field} />;
}

/** A TimeField's instant as the API takes it, unless the field is empty. */
export function timeOf(form: FormData, name: string): string | undefined {
  const local = textOf(form, name);
  return local ? new Date(local).toISOString() : undefined;
}

export function Checkbox({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}

/** A field's text, without the space around it. */
export function textOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === "string" ? value.trim() : "";
}

/** The fields whose text differs from what the form opened with. Sending only these leaves others' edits alone. */
export function changedText<Name extends string>(form: FormData, opened: Record<Name, string>) {
  const changed: Partial<Record<Name, string>> = {};
  for (const name of Object.keys(opened) as Name[]) {
    // A text area turns every line break into a line feed.
    if (textOf(form, name) !== opened[name].replace(/\r\n?/g, "\n").trim()) changed[name] = textOf(form, name);
  }
  return changed;
}
