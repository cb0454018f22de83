import { memberOf, readJson, stringOf, type Json } from "../content/json";
import { pointerTo } from "../content/schema";
import type { Problem } from "./problems";
import type { Shape } from "./shape";

/**
 * What was entered for a shape: one control's text, a list's items, an object's properties in the shape's order,
 * or null. For every shape, the empty text means that nothing was entered.
 */
export type Entry = string | null | Entry[];

/** The entry that a new form starts with. An optional object is left out, with the defaults inside it, until it is added. */
export function initialEntry(shape: Shape, required: boolean, inherited?: Json): Entry {
  const value = inherited ?? shape.initial;
  if (shape.kind === "object" && (value ? value.type === "object" : required)) return addedObject(shape, value);
  return value && fits(shape, value) ? entryOf(shape, value) : "";
}

/** The entry of an object or a list item that has just been added. */
export function addedEntry(shape: Shape): Entry {
  return initialEntry(shape, true) ?? (shape.kind === "object" ? addedObject(shape) : null);
}

function addedObject({ properties }: Shape & { kind: "object" }, value?: Json): Entry {
  return properties.map(({ name, shape, required }) => initialEntry(shape, required, memberOf(value, name)));
}

/** The entry that shows exactly this value, with no default added. The value must fit the shape. */
export function entryOf(shape: Shape, value: Json | undefined): Entry {
  if (!value) return "";
  if (value.type === "null" && shape.nullable) return null;
  if (shape.kind === "object") return shape.properties.map(({ name, shape }) => entryOf(shape, memberOf(value, name)));
  if (shape.kind === "list" && value.type === "array") return value.items.map((item) => entryOf(shape.item, item));
  if (shape.kind === "choice") return choiceOf(shape.choices, value)?.raw ?? "";
  return shape.kind === "text" ? (stringOf(value) ?? "") : value.raw;
}

/** Whether the form has a field for every part of the value. */
export function fits(shape: Shape, value: Json): boolean {
  if (value.type === "null" && shape.nullable) return true;
  switch (shape.kind) {
    case "object":
      return (
        value.type === "object" &&
        value.members.every(([key, member]) => shape.properties.some((p) => p.name === key && fits(p.shape, member)))
      );
    case "list":
      return value.type === "array" && value.items.every((item) => fits(shape.item, item));
    case "choice":
      return choiceOf(shape.choices, value) !== undefined;
    case "text":
      // An empty control means no value, and a control drops the line ends that it cannot hold.
      return value.type === "string" && value.text !== "" && !(shape.oneLine && /[\r\n]/.test(value.text));
    case "number":
      return value.type === "number";
    case "json":
      return true;
  }
}

function choiceOf(choices: Json[], value: Json): Json | undefined {
  return choices.find((choice) =>
    value.type === "string" ? stringOf(choice) === value.text : choice.raw === value.raw,
  );
}

/**
 * The entry as JSON text, with numbers digit for digit, or undefined if nothing was entered.
 * What cannot be written as JSON is added to `problems`. A mistyped number is written as a string,
 * so that the server reports it together with every other mistake.
 */
export function jsonOf(
  shape: Shape,
  entry: Entry,
  required: boolean,
  problems: Problem[],
  path = "",
): string | undefined {
  if (entry === null) return "null";
  if (entry === "" && !(required && isGroup(shape))) return undefined;
  const entries = Array.isArray(entry) ? entry : [];
  if (shape.kind === "list") {
    const items = entries.map((item, index) => {
      const at = pointerTo(path, index);
      if (item === "" && !isGroup(shape.item))
        problems.push({ path: at, message: "is empty: fill it in, or remove it" });
      return jsonOf(shape.item, item, true, problems, at);
    });
    return `[${items.join(", ")}]`;
  }
  if (shape.kind === "object") {
    const members = shape.properties.flatMap((property, index) => {
      const at = pointerTo(path, property.name);
      const json = jsonOf(property.shape, partOf(entries, index), property.required, problems, at);
      return json === undefined ? [] : `${JSON.stringify(property.name)}: ${json}`;
    });
    return `{${members.join(", ")}}`;
  }
  const text = String(entry);
  const value = shape.kind === "text" ? undefined : readJson(text);
  if (shape.kind === "text" || (shape.kind === "number" && value?.type !== "number")) return JSON.stringify(text);
  if (!value) problems.push({ path, message: "is not valid JSON" });
  return value?.raw;
}

export function isGroup(shape: Shape): boolean {
  return shape.kind === "object" || shape.kind === "list";
}

export function partOf(entries: Entry[], index: number): Entry {
  const entry = entries[index];
  return entry === undefined ? "" : entry;
}
