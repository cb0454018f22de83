import { parsePatch, type StructuredPatch } from "diff";

export interface PatchLine {
  /** A `header` is any line outside a hunk: a file's names and modes, a commit message, or whatever else was written. */
  kind: "header" | "hunk" | "context" | "added" | "removed";
  /** The whole line, with its sign. */
  text: string;
  oldNumber?: number;
  newNumber?: number;
}

export interface PatchFile {
  /** Undefined for the text before the first file, and for hunks that name no file. */
  name?: string;
  /** What happens to the file, unless it is only edited. */
  fate?: string;
  lines: PatchLine[];
}

/**
 * The text as files, or undefined unless the diff parser takes it.
 * The parser skips what it does not know, so its hunks are laid over the text, and every line is kept in order.
 */
export function readPatch(text: string): PatchFile[] | undefined {
  const parsed = parse(text);
  const hunks = parsed?.flatMap((file) => file.hunks) ?? [];
  const numbered = hunks.every(({ oldStart }) => Number.isFinite(oldStart));
  if (!numbered || (hunks.length === 0 && !parsed?.some(({ isGit }) => isGit))) return undefined;

  const source = text.replace(/\n$/, "").split("\n").values();
  const remaining = hunks.values();
  const files: PatchLine[][] = [];
  let named = false;
  for (const line of source) {
    const command = /^(diff |Index: )/.test(line);
    const names = /^---\s/.test(line);
    const introduced = files.at(-1)?.[0]?.text.match(/^(diff |Index: )/);
    if (files.length === 0 || command || (names && (named || !introduced))) {
      files.push([]);
      named = false;
    }
    named ||= names;
    const hunk = /^@@\s/.test(line) ? remaining.next().value : undefined;
    const lines = files.at(-1) ?? [];
    lines.push({ kind: hunk ? "hunk" : "header", text: line });
    if (!hunk) continue;

    let { oldStart: oldNumber, newStart: newNumber } = hunk;
    for (const text of hunk.lines) {
      source.next();
      if (text.startsWith("+")) lines.push({ kind: "added", text, newNumber: newNumber++ });
      else if (text.startsWith("-")) lines.push({ kind: "removed", text, oldNumber: oldNumber++ });
      else if (text.startsWith("\\")) lines.push({ kind: "header", text });
      else lines.push({ kind: "context", text, oldNumber: oldNumber++, newNumber: newNumber++ });
    }
  }
  return files.map((lines) => ({ ...describe(lines), lines }));
}

function parse(text: string): StructuredPatch[] | undefined {
  try {
    return parsePatch(text);
  } catch {
    return undefined;
  }
}

/** Reads a file's name and fate from the lines above its first hunk. */
function describe(lines: PatchLine[]): Pick<PatchFile, "name" | "fate"> {
  const end = lines.findIndex(({ kind }) => kind === "hunk");
  const header = lines.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
  const file = parse(header.join("\n"))?.[0];
  if (!file?.oldFileName || !file.newFileName) return {};
  const [from, to] = [file.oldFileName.replace(/^a\//, ""), file.newFileName.replace(/^b\//, "")];
  if (file.isDelete ?? to === "/dev/null") return { name: from, fate: "deleted" };
  if (file.isCreate ?? from === "/dev/null") return { name: to, fate: "new file" };
  if (file.isRename ?? file.isCopy) return { name: `${from} → ${to}`, fate: file.isRename ? "renamed" : "copied" };
  if (file.isBinary) return { name: to, fate: "binary" };
  return { name: to, fate: file.oldMode === file.newMode ? undefined : "mode changed" };
}
