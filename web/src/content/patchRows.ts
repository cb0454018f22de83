import { diffArrays } from "diff";
import { compareWords, runsOf, type Part } from "./difference";
import type { PatchFile, PatchLine } from "./patch";

/** How a line or a file differs from the round before. What is `dropped` is no longer in the patch. */
export type Since = "same" | "changed" | "new" | "dropped";

export interface Row extends PatchLine {
  since?: Since;
}

export interface ShownFile extends PatchFile {
  lines: Row[];
  since?: Since;
}

/** Every file and line of a patch in order, marked against the round before, with what was dropped from that round. */
export function sinceRound(before: PatchFile[], after: PatchFile[]): ShownFile[] {
  const earlier = new Map<string | undefined, PatchFile[]>();
  for (const file of before) earlier.set(file.name, [...(earlier.get(file.name) ?? []), file]);
  const deadline = Date.now() + 1000;

  const kept = after.map((file): ShownFile => {
    const old = earlier.get(file.name)?.shift();
    if (!old) return { ...file, since: "new" };
    const lines = compareLines(old.lines, file.lines, deadline - Date.now());
    return { ...file, lines, since: lines.every(({ since }) => since === "same") ? "same" : "changed" };
  });
  const dropped = [...earlier.values()].flat().map((file) => ({ ...file, lines: all(file.lines, "dropped") }));
  return [...kept, ...dropped.map((file): ShownFile => ({ ...file, since: "dropped" }))];
}

function all(lines: PatchLine[], since: Since): Row[] {
  return lines.map((line) => ({ ...line, since }));
}

function compareLines(before: PatchLine[], after: PatchLine[], timeout: number): Row[] {
  const comparator = (a: PatchLine, b: PatchLine) => a.text === b.text;
  const changes = diffArrays(before, after, { comparator, timeout });
  if (!changes) return [...all(before, "dropped"), ...all(after, "new")];
  return changes.flatMap(({ value, added, removed }) => all(value, added ? "new" : removed ? "dropped" : "same"));
}

/** The words that differ between each run of removed lines and the added lines after it, without the lines' signs. */
export function changedWordsIn(rows: Row[]): Map<Row, Part[]> {
  const parts = new Map<Row, Part[]>();
  const runs = runsOf(
    rows.filter(({ since }) => since !== "dropped"),
    ({ kind }) => kind,
  );
  const textOf = (run: Row[]) => run.map(({ text }) => `${text.slice(1)}\n`).join("");
  for (const [index, removed] of runs.entries()) {
    const added = runs[index + 1];
    if (removed[0]?.kind !== "removed" || added?.[0]?.kind !== "added") continue;
    const words = compareWords(textOf(removed), textOf(added));
    if (!words) continue;
    const lines = [...words.removed, ...words.added];
    for (const [at, row] of [...removed, ...added].entries()) parts.set(row, lines[at]?.parts ?? []);
  }
  return parts;
}
