import { diffLines, diffWordsWithSpace, type Change } from "diff";

export interface Line {
  kind: "same" | "added" | "removed";
  parts: Part[];
}

/** A piece of a line. It is marked if it is a word that changed. */
export interface Part {
  text: string;
  marked: boolean;
}

/** Every line of both texts, in order. Undefined when they differ too much to compare promptly. */
export function compare(before: string, after: string): Line[] | undefined {
  const changes = diffLines(`${before}\n`, `${after}\n`, { timeout: 1000 });
  return changes?.flatMap((change, index) => {
    if (!change.added && !change.removed) return linesOf("same", [change], false);
    const [removed, added] = change.removed ? [change, changes[index + 1]] : [changes[index - 1], change];
    const kind = change.added ? "added" : "removed";
    const words = removed?.removed && added?.added ? compareWords(removed.value, added.value) : undefined;
    return words?.[kind] ?? linesOf(kind, [change], false);
  });
}

/** The lines of a text and of what replaced it, with the words that differ marked. Undefined if that would not help. */
export function compareWords(before: string, after: string): { removed: Line[]; added: Line[] } | undefined {
  const words = changedWords(before, after);
  if (!words) return undefined;
  const side = (kind: "added" | "removed") =>
    linesOf(
      kind,
      words.filter((word) => !(kind === "added" ? word.removed : word.added)),
      true,
    );
  return { removed: side("removed"), added: side("added") };
}

/** Undefined when so little is shared that marking words would be noise. */
function changedWords(before: string, after: string): Change[] | undefined {
  const words = diffWordsWithSpace(before, after, { maxEditLength: 200 });
  const shared = words?.reduce((sum, word) => (word.added || word.removed ? sum : sum + word.value.trim().length), 0);
  return shared && shared > Math.min(before.length, after.length) * 0.4 ? words : undefined;
}

function linesOf(kind: Line["kind"], changes: Change[], mark: boolean): Line[] {
  const lines: Line[] = [];
  let parts: Part[] = [];
  for (const change of changes) {
    for (const [index, text] of change.value.split("\n").entries()) {
      if (index > 0) {
        lines.push({ kind, parts });
        parts = [];
      }
      if (text) append(parts, text, mark && (change.added || change.removed));
    }
  }
  return lines;
}

/** Changed words with only space between them become one mark. */
function append(parts: Part[], text: string, marked: boolean): void {
  if (marked && parts.at(-2)?.marked && parts.at(-1)?.text.trim() === "") text = (parts.pop()?.text ?? "") + text;
  const last = parts.at(-1);
  if (last?.marked === marked) last.text += text;
  else parts.push({ text, marked });
}

/** Splits a list into runs of neighbours that have the same key. */
export function runsOf<Item>(items: Item[], keyOf: (item: Item, index: number) => unknown): Item[][] {
  const runs: Item[][] = [];
  let last: unknown;
  for (const [index, item] of items.entries()) {
    const key = keyOf(item, index);
    if (index === 0 || key !== last) runs.push([]);
    runs.at(-1)?.push(item);
    last = key;
  }
  return runs;
}
