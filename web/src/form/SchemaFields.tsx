import { CircleAlert, Plus, X } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { spelled } from "../content/hidden";
import { stringOf, type Json } from "../content/json";
import { pointerTo } from "../content/schema";
import { Text } from "../content/Text";
import { submitOnModEnter } from "../ui/useShortcuts";
import { addedEntry, isGroup, partOf, type Entry } from "./entry";
import { isWithin, sentenceOf, type Problem } from "./problems";
import type { Shape } from "./shape";

interface Props {
  shape: Shape;
  label: string;
  required: boolean;
  /** A JSON Pointer to this part of the value. */
  path: string;
  entry: Entry;
  /** Those of this part and of the parts inside it. */
  problems: Problem[];
  /** `edited` is the path of the part that was changed. */
  onChange: (entry: Entry, edited: string) => void;
}

/** The fields for a value, or for one part of it. */
export function SchemaFields(props: Props) {
  return isGroup(props.shape) ? <Group {...props} /> : <Control {...props} />;
}

function Control(props: Props) {
  const { shape, label, required, path, entry, problems, onChange } = props;
  const id = useId();
  const described = [problems.length > 0 && `${id}-problems`, shape.description && `${id}-hint`].filter(Boolean);
  // The browser's own check of a required field would stop at the first mistake.
  const control = {
    id,
    "aria-required": required,
    "aria-invalid": problems.length > 0,
    "aria-describedby": described.join(" ") || undefined,
    disabled: entry === null,
    value: typeof entry === "string" ? entry : "",
    onChange: (event: { target: { value: string } }) => onChange(event.target.value, path),
  };
  const typed = { ...control, dir: "auto", autoComplete: "off" };

  let input: ReactNode;
  if (shape.kind === "choice") {
    input = (
      <select {...control}>
        <option value="">Choose…</option>
        {shape.choices.map((choice) => (
          <option key={choice.raw} value={choice.raw}>
            {spelled(choiceText(choice))}
          </option>
        ))}
      </select>
    );
  } else if (shape.kind === "number") {
    // An input of type number would change digits.
    input = <input {...typed} spellCheck={false} placeholder="A number" />;
  } else if (shape.kind === "text") {
    const rows = path === "" ? 4 : 1;
    input = shape.oneLine ? <input {...typed} /> : <textarea {...typed} rows={rows} onKeyDown={submitOnModEnter} />;
  } else {
    const code = { className: "code", spellCheck: false, placeholder: "JSON", rows: path === "" ? 6 : 2 };
    input = <textarea {...control} {...code} onKeyDown={submitOnModEnter} />;
  }

  return (
    <div className="field">
      <div className="row between">
        <span>
          <label htmlFor={id}>
            <Text>{label}</Text>
          </label>
          {!required && <span className="hint"> optional</span>}
        </span>
        <NullSwitch {...props} />
      </div>
      <Problems id={`${id}-problems`} {...props} />
      {input}
      <Hint id={`${id}-hint`} shape={shape} />
    </div>
  );
}

function choiceText(choice: Json): string {
  if (choice.type === "boolean") return choice.raw === "true" ? "Yes" : "No";
  return stringOf(choice) || choice.raw;
}

/** Sets a field to null, and gives back what it held when it is switched off again. */
function NullSwitch({ shape, label, path, entry, onChange }: Props) {
  const [held, setHeld] = useState<Entry>("");
  if (!shape.nullable) return null;
  const toggle = () => {
    setHeld(entry);
    onChange(entry === null ? held : null, path);
  };
  return (
    <label className="checkbox hint">
      <input type="checkbox" aria-label={`No value for ${label}`} checked={entry === null} onChange={toggle} />
      No value
    </label>
  );
}

function Problems({ id, label, path, problems }: Props & { id: string }) {
  return <FieldProblems id={id} sentences={problems.map((problem) => sentenceOf(problem, label, path))} />;
}

/** What is wrong with a field, to stand under its label. */
export function FieldProblems({ id, sentences }: { id: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <ul id={id} className="field-problems" tabIndex={-1}>
      {sentences.map((sentence, index) => (
        <li key={index}>
          <CircleAlert /> <Text>{sentence}</Text>
        </li>
      ))}
    </ul>
  );
}

function Hint({ id, shape: { description } }: { id?: string; shape: Shape }) {
  if (!description) return null;
  return (
    <p className="hint" id={id}>
      <Text>{description}</Text>
    </p>
  );
}

function Group(props: Props) {
  const { shape, label, required, path, entry, problems, onChange } = props;
  const id = useId();
  const entries = Array.isArray(entry) ? entry : [];
  const absent = entry === null || (entry === "" && !required);
  const parts = absent
    ? []
    : partsOf(shape, entries, label).map((part) => ({ ...part, path: pointerTo(path, part.key) }));
  const own = problems.filter((problem) => !parts.some((part) => isWithin(problem.path, part.path)));

  const fields = parts.map(({ key, ...part }, index) => (
    <SchemaFields
      key={key}
      {...part}
      entry={partOf(entries, index)}
      problems={problems.filter((problem) => isWithin(problem.path, part.path))}
      onChange={(changed, edited) =>
        onChange(
          parts.map((_, at) => (at === index ? changed : partOf(entries, at))),
          edited,
        )
      }
    />
  ));
  const removeItem = (index: number) => onChange(entries.length === 1 ? "" : entries.toSpliced(index, 1), path);

  return (
    <fieldset className={path === "" ? "stack" : "stack subform"}>
      <legend className={path === "" ? "visually-hidden" : undefined}>
        <Text>{label}</Text>
        {!required && <span className="hint"> optional</span>}
      </legend>
      <Problems id={id} {...props} problems={own} />
      <Hint shape={shape} />
      {shape.kind === "object" && fields}
      {shape.kind === "list" &&
        fields.map((field, index) => (
          <div key={index} className="list-item">
            {field}
            <button
              type="button"
              className="button quiet"
              aria-label={`Remove ${label} ${index + 1}`}
              onClick={() => removeItem(index)}
            >
              <X />
            </button>
          </div>
        ))}
      <div className="row between">
        {shape.kind === "list" && entry !== null && (
          <button
            type="button"
            className="button"
            onClick={() => onChange([...entries, addedEntry(shape.item)], pointerTo(path, entries.length))}
          >
            <Plus /> Add to {spelled(label)}
          </button>
        )}
        {shape.kind === "object" && !required && entry !== null && (
          <button type="button" className="button" onClick={() => onChange(absent ? addedEntry(shape) : "", path)}>
            {absent ? <Plus /> : <X />} {absent ? "Add" : "Remove"} {spelled(label)}
          </button>
        )}
        <NullSwitch {...props} />
      </div>
    </fieldset>
  );
}

/** An object's properties, or a list's items. */
function partsOf(shape: Shape, entries: Entry[], label: string) {
  if (shape.kind === "list") {
    return entries.map((_, index) => ({
      key: String(index),
      shape: shape.item,
      label: `${label} ${index + 1}`,
      required: true,
    }));
  }
  const properties = shape.kind === "object" ? shape.properties : [];
  return properties.map(({ name, shape, required }) => ({ key: name, shape, label: shape.title ?? name, required }));
}
