import { applyEdits, format } from "jsonc-parser";
import { useMemo, useState } from "react";
import { RawJson } from "../api/rawJson";
import { readJson, type Json } from "../content/json";
import { ErrorNotice } from "../ui/Notice";
import { Segmented } from "../ui/Segmented";
import { useDraft } from "../ui/useDraft";
import { entryFor, jsonOf, type Entry } from "./entry";
import { SchemaFields } from "./SchemaFields";
import { shapeOf, type Shape } from "./shape";

const asJson: Shape = { kind: "json" };

interface Options {
  /** What to call the value. */
  name: string;
  schemaText: string | null;
  /** Names the draft. It must differ wherever the schema does. */
  draft: string;
}

/** A form made from a JSON Schema, which can also be edited as JSON. */
export function useSchemaForm({ name, schemaText, draft }: Options) {
  const formShape = useMemo(() => shapeOf(schemaText), [schemaText]);
  const [stored, store] = useDraft<{ view: "form" | "json"; entry: Entry }>(draft);
  const [problem, setProblem] = useState<unknown>();
  const { view, entry } = stored ?? { view: "form", entry: entryFor(formShape) };
  const shape = view === "form" ? formShape : asJson;
  const required = schemaText !== null;

  const switchTo = (next: typeof view) => {
    if (next === view) return;
    try {
      const json = jsonOf(shape, entry, name, required);
      store({ view: next, entry: next === "json" ? indented(json ?? "") : formEntry(formShape, json, name) });
      setProblem(undefined);
    } catch (error) {
      setProblem(error);
    }
  };

  const views = [
    ["form", required ? "Form" : "Text"],
    ["json", "JSON"],
  ] as const;
  const fields = (
    <div className="stack schema-form">
      {formShape.kind !== "json" && (
        <Segmented label="Way to enter it" options={views} value={view} onChange={switchTo} />
      )}
      <ErrorNotice error={problem} />
      <SchemaFields
        top
        shape={shape}
        name={name}
        required={required}
        entry={entry}
        onChange={(changed) => store({ view, entry: changed })}
      />
    </div>
  );

  return {
    fields,
    /** Undefined when nothing was entered. Throws when what was entered is not a value. */
    value: () => {
      const json = jsonOf(shape, entry, name, required);
      return json === undefined ? undefined : new RawJson(json);
    },
    clear: () => store(null),
  };
}

function indented(json: string): string {
  return applyEdits(json, format(json, undefined, { tabSize: 2, insertSpaces: true }));
}

/** Throws rather than drop a part of the JSON that the form has no field for. */
function formEntry(shape: Shape, json: string | undefined, name: string): Entry {
  const value = json === undefined ? undefined : readJson(json);
  if (value && !fits(shape, value)) throw new Error(`${name} has parts that the form cannot show. Go on in JSON.`);
  return entryFor(shape, value);
}

function fits(shape: Shape, value: Json): boolean {
  switch (shape.kind) {
    case "object":
      return (
        value.type === "object" &&
        value.members.every(([key, member]) => shape.properties.some((p) => p.name === key && fits(p.shape, member)))
      );
    case "list":
      return value.type === "array" && value.items.every((item) => fits(shape.item, item));
    case "choice":
      return shape.choices.some((choice) => choice.raw === value.raw);
    case "text":
      return value.type === "string" && value.text !== "";
    case "number":
      return value.type === "number";
    case "json":
      return true;
  }
}
