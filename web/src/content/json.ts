import { createScanner, parseTree, type Node } from "jsonc-parser";

const deepestIndent = 20;

/** A JSON value as it was written: a number stays text, and an object keeps every member, in order. */
export type Json =
  | { type: "object"; raw: string; members: (readonly [string, Json])[] }
  | { type: "array"; raw: string; items: Json[] }
  | { type: "string"; raw: string; text: string }
  | { type: "number" | "boolean" | "null"; raw: string };

/** Undefined unless the text is one JSON value. */
export function readJson(text: string): Json | undefined {
  const convert = (node: Node): Json => {
    const raw = text.slice(node.offset, node.offset + node.length);
    const children = node.children ?? [];
    switch (node.type) {
      case "object": {
        const pairs = children.map((property) => property.children as [Node, Node]);
        return { type: "object", raw, members: pairs.map(([key, value]) => [key.value as string, convert(value)]) };
      }
      case "array":
        return { type: "array", raw, items: children.map(convert) };
      case "string":
        return { type: "string", raw, text: node.value as string };
      default:
        return { type: node.type as "number" | "boolean" | "null", raw };
    }
  };
  try {
    JSON.parse(text); // The tree parser forgives mistakes.
    const root = parseTree(text);
    return root && convert(root);
  } catch {
    return undefined;
  }
}

/** The text as an object or array, if it is one. */
export function readStructure(text: string): Json | undefined {
  return /^\s*[[{]/.test(text) ? readJson(text) : undefined;
}

export function memberOf(value: Json | undefined, key: string): Json | undefined {
  return value?.type === "object" ? value.members.findLast(([name]) => name === key)?.[1] : undefined;
}

export function stringOf(value: Json | undefined): string | undefined {
  return value?.type === "string" ? value.text : undefined;
}

/** An object's members, an array's items numbered from 1, and nothing for any other value. */
export function entriesOf(value: Json | undefined): (readonly [string, Json])[] {
  if (value?.type === "object") return value.members;
  return value?.type === "array" ? value.items.map((item, index) => [String(index + 1), item]) : [];
}

/** The value and all that it holds. */
export function* partsOf(value: Json): Generator<Json> {
  const waiting = [value];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    yield part;
    for (const [, member] of entriesOf(part)) waiting.push(member);
  }
}

/** JSON text with a line for each member. Only the white space between tokens changes. */
export function indented(json: string): string {
  const scanner = createScanner(json, true);
  let [text, depth, last] = ["", 0, ""];
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    const [opened, closes] = [last === "{" || last === "[", token === "}" || token === "]"];
    depth += Number(opened) - Number(closes);
    if (opened !== closes || last === ",") text += `\n${"  ".repeat(Math.min(depth, deepestIndent))}`;
    text += last === ":" ? ` ${token}` : token;
    last = token;
  }
  return text;
}

/**
 * The value as indented lines, so that a difference between two reads well. A string of several lines is written
 * out behind a bar, and any other is quoted, so no two values have the same outline.
 */
export function outline(value: Json, depth = 0): string {
  const indent = "  ".repeat(depth);
  if (value.type === "string") {
    if (!value.text.includes("\n")) return indent + JSON.stringify(value.text);
    return `${indent}│ ${value.text.replaceAll("\n", `\n${indent}│ `)}`;
  }
  const entries = entriesOf(value);
  if (entries.length === 0 || depth > deepestIndent) return indent + value.raw;
  const lines = entries.map(([key, member]) => {
    const name = /^[\p{L}\d_]([\p{L}\d_ .-]*[\p{L}\d_])?$/u.test(key) ? key : JSON.stringify(key);
    const lead = indent + (value.type === "array" ? "-" : `${name}:`);
    const body = outline(member, depth + 1);
    const inline = value.type === "array" || (entriesOf(member).length === 0 && !body.includes("\n"));
    return inline ? `${lead} ${body.slice(indent.length + 2)}` : `${lead}\n${body}`;
  });
  return lines.join("\n");
}
