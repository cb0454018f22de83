import { diffLines, diffWordsWithSpace, type Change } from "diff";
import { outline, readStructure } from "./json";

export interface Line {
  kind: "same" | "added" | "removed";
  /** The marked parts are the words that changed within the line. */
  parts: { text: string; marked: boolean }[];
}

/** Two values as the texts to compare: JSON as outlines, unless that would hide how they differ. */
export function comparable(before: string, after: string): [string, string] {
  const [old, next] = [readStructure(before), readStructure(after)];
  if (!old || !next) return [before, after];
  const outlines: [string, string] = [outline(old), outline(next)];
  return outlines[0] === outlines[1] ? [before, after] : outlines;
}

/** Every line of both texts, in order. Undefined when they differ too much to compare promptly. */
export function compare(before: string, after: string): Line[] | undefined {
  const changes = diffLines(`${before}\n`, `${after}\n`, { timeout: 1000 });
  return changes?.flatMap((change, index) => {
    if (!change.added && !change.removed) return linesOf("same", [change], false);
    const [removed, added] = change.removed ? [change, changes[index + 1]] : [changes[index - 1], change];
    const kind = change.added ? "added" : "removed";
    const words = removed?.removed && added?.added ? changedWords(removed.value, added.value) : undefined;
    if (!words) return linesOf(kind, [change], false);
    const side = words.filter((word) => (change.added ? !word.removed : !word.added));
    return linesOf(kind, side, true);
  });
}

/** Undefined when so little is shared that marking words would be noise. */
function changedWords(before: string, after: string): Change[] | undefined {
  const words = diffWordsWithSpace(before, after, { maxEditLength: 400 });
  const shared = words?.reduce((sum, word) => (word.added || word.removed ? sum : sum + word.value.trim().length), 0);
  return shared && shared > Math.min(before.length, after.length) * 0.4 ? words : undefined;
}

function linesOf(kind: Line["kind"], changes: Change[], mark: boolean): Line[] {
  const lines: Line[] = [];
  let parts: Line["parts"] = [];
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
function append(parts: Line["parts"], text: string, marked: boolean): void {
  if (marked && parts.at(-2)?.marked && parts.at(-1)?.text.trim() === "") text = (parts.pop()?.text ?? "") + text;
  const last = parts.at(-1);
  if (last?.marked === marked) last.text += text;
  else parts.push({ text, marked });
}
