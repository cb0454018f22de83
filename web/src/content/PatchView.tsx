import { ChevronDown } from "lucide-react";
import { memo, useId, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { count } from "../ui/words";
import type { Part } from "./difference";
import { FoldButton } from "./FoldButton";
import { Lines, Words } from "./lines";
import type { PatchFile } from "./patch";
import { changedWordsIn, sinceRound, type Row, type ShownFile } from "./patchRows";
import { Marked } from "./Text";

/** A patch with more lines than this is long enough to push whatever follows it out of sight. */
const long = 40;

const badges = {
  changed: ["warn", "Changed this round"],
  new: ["info", "New this round"],
  dropped: ["neutral", "No longer in the patch"],
} as const;

/** A patch by file, all unfolded at first. With the round before's, it also marks what changed since. */
export const PatchView = memo(function PatchView({ files, before }: { files: PatchFile[]; before?: PatchFile[] }) {
  const id = useId();
  const shown = useMemo((): ShownFile[] => (before ? sinceRound(before, files) : files), [before, files]);
  const [folded, setFolded] = useState<ReadonlySet<ShownFile>>(new Set());
  const [foldingUnchanged, setFoldingUnchanged] = useState(false);
  const rows = shown.flatMap((file) => file.lines);

  const setOpen = (file: ShownFile, open: boolean) =>
    setFolded(new Set(open ? [...folded].filter((other) => other !== file) : [...folded, file]));
  const foldUnchanged = (fold: boolean) => {
    setFoldingUnchanged(fold);
    setFolded(new Set(shown.filter(({ since }) => fold && since === "same")));
  };
  const goTo = (file: ShownFile, index: number) => {
    flushSync(() => setOpen(file, true));
    const section = document.getElementById(`${id}-${index}`);
    section?.querySelector("button")?.focus({ preventScroll: true });
    section?.scrollIntoView();
  };

  return (
    <div className={rows.length > long ? "patch long" : "patch"}>
      {(shown.length > 1 || rows.length > long) && (
        <div className="value-tools">
          <span className="row grow">
            {count(files.filter(({ name }) => name !== undefined).length, "file")} <Tally rows={rows} />
            {before && (
              <span className="muted">
                {shown.filter(({ since }) => since !== "same").length} changed since the round before
              </span>
            )}
          </span>
          {before && <FoldButton what="unchanged" folded={foldingUnchanged} onChange={foldUnchanged} />}
          <FoldButton
            what="all"
            folded={folded.size === shown.length}
            onChange={(fold) => setFolded(new Set(fold ? shown : []))}
          />
        </div>
      )}
      {shown.length > 1 && rows.length > long && (
        <ul className="patch-files" aria-label="Files">
          {shown.map((file, index) => (
            <li key={index} hidden={foldingUnchanged && file.since === "same"}>
              <button type="button" onClick={() => goTo(file, index)}>
                <FileTitle file={file} />
              </button>
            </li>
          ))}
        </ul>
      )}
      {shown.map((file, index) => (
        <section key={index} id={`${id}-${index}`} className="patch-file">
          <button type="button" aria-expanded={!folded.has(file)} onClick={() => setOpen(file, folded.has(file))}>
            <ChevronDown />
            <FileTitle file={file} />
          </button>
          {!folded.has(file) && <FileLines file={file} fold={foldingUnchanged && file.since === "changed"} />}
        </section>
      ))}
    </div>
  );
});

function FileTitle({ file: { name, fate, since, lines } }: { file: ShownFile }) {
  const badge = since && since !== "same" ? badges[since] : undefined;
  return (
    <span className="row grow">
      {name === undefined ? (
        <span className="muted">No file named</span>
      ) : (
        <code>
          <Marked text={name} code />
        </code>
      )}{" "}
      {fate && <span className="muted">{fate}</span>} {badge && <span className={`badge ${badge[0]}`}>{badge[1]}</span>}{" "}
      <Tally rows={lines} />
    </span>
  );
}

function Tally({ rows }: { rows: Row[] }) {
  const total = (wanted: Row["kind"]) =>
    rows.filter(({ kind, since }) => kind === wanted && since !== "dropped").length;
  const [added, removed] = [total("added"), total("removed")];
  if (added + removed === 0) return null;
  return (
    <span className="tally">
      <span className="good">+{added.toLocaleString("en")}</span>{" "}
      <span className="bad">−{removed.toLocaleString("en")}</span>
    </span>
  );
}

const FileLines = memo(function FileLines({ file, fold }: { file: ShownFile; fold: boolean }) {
  const words = useMemo(() => changedWordsIn(file.lines), [file]);
  return (
    <div className="patch-lines code">
      <Lines
        lines={file.lines}
        row={(row) => <PatchRow row={row} words={words.get(row)} />}
        fold={fold ? ({ since }) => since === "same" : undefined}
      />
    </div>
  );
});

function PatchRow({ row: { kind, text, since, oldNumber, newNumber }, words }: { row: Row; words?: Part[] }) {
  const sign = kind === "header" || kind === "hunk" ? "" : (/^[-+ ]/.exec(text)?.[0] ?? "");
  const note = since === "new" || since === "dropped" ? since : undefined;
  return (
    <div className={`patch-line ${kind}`} data-since={note}>
      <span className="line-numbers" data-old={oldNumber} data-new={newNumber} aria-hidden />
      <span className="line-text">
        <span className="sign">{sign}</span>
        <span>
          <Words parts={words ?? [{ text: text.slice(sign.length), marked: false }]} added={kind === "added"} code />
        </span>
      </span>
      {note && <span className="since">{note}</span>}
    </div>
  );
}
