import { countHidden } from "./hidden";
import { entriesOf, partsOf, readJson, readStructure, type Json } from "./json";

/** The server's JSON text as a value. Text that is nested too deeply to parse is still shown, as a string. */
export function valueOf(json: string): Json {
  return readJson(json) ?? { type: "string", raw: json, text: json };
}

/** The hidden characters in a value's keys and strings, however they are escaped, and in JSON that a string holds. */
export function countHiddenIn(value: Json): number {
  let total = 0;
  for (const part of partsOf(value)) {
    for (const [key] of entriesOf(part)) total += countHidden(key);
    if (part.type !== "string") continue;
    const held = readStructure(part.text);
    total += held ? countHiddenIn(held) : countHidden(part.text);
  }
  return total;
}
