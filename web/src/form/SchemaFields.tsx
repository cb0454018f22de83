import { Plus, X } from "lucide-react";
import { stringOf, type Json } from "../content/json";
import { SelectField, TextAreaField, TextField } from "../ui/Field";
import { entryFor, isBlank, type Entry } from "./entry";
import type { Shape } from "./shape";

interface Props {
  shape: Shape;
  name: string;
  required: boolean;
  entry: Entry;
  onChange: (entry: Entry) => void;
  /** The whole value, rather than a part of one. */
  top?: boolean;
}

export function SchemaFields(props: Props) {
  const { shape, name, required, entry, onChange, top } = props;
  if (typeof entry !== "string") return <Group {...props} entries={entry} />;

  const control = {
    label: shape.title ?? name,
    hint: shape.description,
    required,
    value: entry,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  switch (shape.kind) {
    case "choice": {
      const options = shape.choices.map((choice) => [choice.raw, choiceText(choice)] as const);
      return <SelectField {...control} optional={!required} options={[["", "Choose…"], ...options]} />;
    }
    case "number":
      // An input of type number would change digits.
      return <TextField {...control} spellCheck={false} placeholder="A number" />;
    case "text":
      return shape.oneLine ? <TextField {...control} /> : <TextAreaField {...control} rows={top ? 4 : 1} />;
    default:
      return <TextAreaField {...control} className="code" spellCheck={false} placeholder="JSON" rows={top ? 6 : 2} />;
  }
}

function choiceText(choice: Json): string {
  if (choice.type === "boolean") return choice.raw === "true" ? "Yes" : "No";
  return stringOf(choice) ?? choice.raw;
}

function Group({ shape, name, required, entries, onChange, top }: Props & { entries: Entry[] }) {
  const title = shape.title ?? name;
  const part = (index: number) => ({
    entry: entries[index] ?? "",
    onChange: (entry: Entry) => onChange(entries.with(index, entry)),
  });
  // An optional object may be left out whole.
  const needed = required || !isBlank(entries);

  return (
    <fieldset className={top ? "stack" : "stack subform"}>
      <legend className={top ? "visually-hidden" : undefined}>{title}</legend>
      {shape.description && <p className="hint">{shape.description}</p>}
      {shape.kind === "object" &&
        shape.properties.map((property, index) => (
          <SchemaFields key={property.name} {...property} required={needed && property.required} {...part(index)} />
        ))}
      {shape.kind === "list" && (
        <>
          {entries.map((_, index) => (
            <div key={index} className="list-item">
              <SchemaFields shape={shape.item} name={`${title} ${index + 1}`} required {...part(index)} />
              <button
                type="button"
                className="button quiet"
                aria-label={`Remove ${title} ${index + 1}`}
                onClick={() => onChange(entries.toSpliced(index, 1))}
              >
                <X />
              </button>
            </div>
          ))}
          <div>
            <button type="button" className="button" onClick={() => onChange([...entries, entryFor(shape.item)])}>
              <Plus /> Add to {title}
            </button>
          </div>
        </>
      )}
    </fieldset>
  );
}
