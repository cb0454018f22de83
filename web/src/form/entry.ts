import { entriesOf, memberOf, readJson, stringOf, type Json } from "../content/json";
import type { Shape } from "./shape";

/** What was entered for a shape: one control's text, a list's items, or an object's properties in the shape's order. */
export type Entry = string | Entry[];

/** The entry that shows a value, or else the schema's default. */
export function entryFor(shape: Shape, given?: Json): Entry {
  const value = given ?? shape.initial;
  switch (shape.kind) {
    case "object":
      return shape.properties.map((property) => entryFor(property.shape, memberOf(value, property.name)));
    case "list":
      return value?.type === "array" ? entriesOf(value).map(([, item]) => entryFor(shape.item, item)) : [];
    case "text":
      return stringOf(value) ?? "";
    default:
      return value?.raw ?? "";
  }
}

export function isBlank(entry: Entry): boolean {
  return typeof entry === "string" ? entry === "" : entry.every(isBlank);
}

/**
 * The entry as JSON text, with numbers digit for digit. A blank entry that is not required is left out.
 * Throws, naming the field, at text that is not the number or JSON that it should be.
 */
export function jsonOf(shape: Shape, entry: Entry, name: string, required: boolean): string | undefined {
  if (!required && isBlank(entry)) return undefined;
  if (typeof entry !== "string") {
    if (shape.kind === "list") {
      return `[${entry.flatMap((item, index) => jsonOf(shape.item, item, `${name} ${index + 1}`, true) ?? []).join(", ")}]`;
    }
    const properties = shape.kind === "object" ? shape.properties : [];
    const members = properties.flatMap((property, index) => {
      const json = jsonOf(property.shape, entry[index] ?? "", property.shape.title ?? property.name, property.required);
      return json === undefined ? [] : `${JSON.stringify(property.name)}: ${json}`;
    });
    return `{${members.join(", ")}}`;
  }
  if (entry === "") return undefined;
  if (shape.kind === "text") return JSON.stringify(entry);
  const value = readJson(entry);
  if (shape.kind === "number" && value?.type !== "number") throw new Error(`${name} must be a number, such as 12.5.`);
  if (!value) throw new Error(`${name} is not valid JSON.`);
  return value.raw;
}
