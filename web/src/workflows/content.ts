import { applyPatch, structuredPatch } from "diff";

/** The parts of a workflow that its editor changes. */
export interface Content {
  name: string;
  description: string;
  definition: string;
}

export function contentOf({ name, description, definition }: Content): Content {
  return { name, description, definition };
}

export function same(a: Content, b: Content): boolean {
  return a.name === b.name && a.description === b.description && a.definition === b.definition;
}

/** The content as one text, to show how two differ. */
export function asText({ name, description, definition, status }: Content & { status?: string }): string {
  const heading = [`Name: ${name}`, `Description: ${description}`, status && `Status: ${status.toLowerCase()}`];
  return `${heading.filter(Boolean).join("\n")}\n\n${definition.trimEnd()}`;
}

/** Both edits of the base together. Undefined if they touch the same or neighbouring lines. */
export function combine(base: Content, mine: Content, theirs: Content): Content | undefined {
  const merge = (part: keyof Content): string | false => {
    if (mine[part] === base[part]) return theirs[part];
    if (theirs[part] === base[part] || theirs[part] === mine[part]) return mine[part];
    if (part !== "definition") return false;
    const onto = (edit: string, other: string) =>
      applyPatch(other, structuredPatch("", "", base[part], edit, "", "", { context: 1 }));
    // A patch can also fit at a place that merely looks alike. Then the two orders disagree.
    const merged = onto(mine[part], theirs[part]);
    return merged === onto(theirs[part], mine[part]) && merged;
  };
  const [name, description, definition] = [merge("name"), merge("description"), merge("definition")];
  return name === false || description === false || definition === false
    ? undefined
    : { name, description, definition };
}
