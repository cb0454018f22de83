import { useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { RawJson } from "../api/rawJson";
import { indented, readJson } from "../content/json";
import { Segmented } from "../ui/Segmented";
import { useDraft } from "../ui/useDraft";
import { entryOf, fits, initialEntry, jsonOf, type Entry } from "./entry";
import { isWithin, problemsIn, type Problem } from "./problems";
import { SchemaFields } from "./SchemaFields";
import { shapeOf, type Shape } from "./shape";

const asJson: Shape = { kind: "json" };

interface Options {
  /** What to call the value. */
  name: string;
  schemaText: string | null;
  /** Names the draft. It must differ wherever the schema does. */
  draft: string;
  /** JSON to start from, in place of the schema's defaults. */
  initial?: string;
}

interface State {
  view: "form" | "json";
  entry: Entry;
}

/** A form made from a JSON Schema, which can also be edited as JSON. The server checks the value, and the form marks what it refuses. */
export function useSchemaForm({ name, schemaText, draft, initial }: Options) {
  const required = schemaText !== null;
  const formShape = useMemo(() => shapeOf(schemaText), [schemaText]);
  const start = useMemo(
    (): State => (initial ? showing(formShape, initial) : { view: "form", entry: initialEntry(formShape, required) }),
    [formShape, initial, required],
  );
  const [stored, store] = useDraft<State>(draft);
  const [problems, setProblems] = useState<Problem[]>([]);
  const { view, entry } = stored ?? start;
  const shape = view === "form" ? formShape : asJson;

  const element = useRef<HTMLDivElement>(null);
  const mark = (found: Problem[]) => {
    flushSync(() => setProblems(found));
    const first = element.current?.querySelector<HTMLElement>(".field-problems");
    (first?.parentElement?.querySelector<HTMLElement>(":scope > [aria-invalid]:enabled") ?? first)?.focus();
  };

  /** The value as JSON text. Null, with the fields marked, if some part of it is not JSON. */
  const read = () => {
    const found: Problem[] = [];
    const json = jsonOf(shape, entry, required, found);
    if (found.length === 0) return json;
    mark(found);
    return null;
  };

  const switchTo = (next: State["view"]) => {
    const json = next === view ? null : read();
    if (json === null) return;
    const state = next === "json" ? { view: next, entry: indented(json ?? "") } : showing(formShape, json);
    if (state.view === next) store(state);
    else mark([{ path: "", message: "has parts that the form cannot show. Go on in JSON" }]);
  };

  const edit = (changed: Entry, edited: string) => {
    store({ view, entry: changed });
    setProblems(problems.filter(({ path }) => !isWithin(path, edited) && !isWithin(edited, path)));
  };

  const views = [
    ["form", required ? "Form" : "Text"],
    ["json", "JSON"],
  ] as const;
  const fields = (
    <div ref={element} className="stack schema-form">
      {formShape.kind !== "json" && (
        <Segmented label="Way to enter it" options={views} value={view} onChange={switchTo} />
      )}
      <SchemaFields
        shape={shape}
        label={shape.title ?? name}
        required={required}
        path=""
        entry={entry}
        problems={problems}
        onChange={edit}
      />
    </div>
  );

  /** Sends the value, which is undefined when nothing was entered, and clears the form once it is accepted. */
  const submit = async <Result,>(send: (value: RawJson | undefined) => Promise<Result>): Promise<Result> => {
    const json = read();
    if (json === null) throw new Error(notAccepted);
    try {
      const result = await send(json === undefined ? undefined : new RawJson(json));
      store(null);
      return result;
    } catch (error) {
      const found = problemsIn(error);
      mark(found);
      throw found.length > 0 ? new Error(notAccepted) : error;
    }
  };
  /** What was entered and not sent, as text to copy. */
  const unsent = () => {
    if (typeof stored?.entry === "string") return stored.entry;
    return stored ? indented(jsonOf(shape, entry, required, []) ?? "") : "";
  };
  return { fields, submit, unsent, discard: () => store(null) };
}

const notAccepted = "That was not accepted. Correct what is marked, and try again.";

/** Shows JSON in the form if the form has a field for every part of it, and otherwise as JSON. */
function showing(shape: Shape, json: string | undefined): State {
  const value = json === undefined ? undefined : readJson(json);
  if (value && !fits(shape, value)) return { view: "json", entry: indented(value.raw) };
  return { view: "form", entry: shape.kind === "json" ? indented(json ?? "") : entryOf(shape, value) };
}
