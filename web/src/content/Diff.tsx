import { UnfoldVertical } from "lucide-react";
import { useMemo, useState } from "react";
import { count } from "../ui/words";
import { compare, type Line } from "./difference";
import { Plain } from "./Readable";

/** Unchanged lines kept on each side of a change. */
const context = 6;
/** Lines in a row that are drawn before the rest are folded. */
const longestChange = 1000;

export function Diff({ before, after, code }: { before: string; after: string; code?: boolean }) {
  const runs = useMemo(() => {
    const lines = compare(before, after);
    return lines && runsOf(lines);
  }, [before, after]);

  if (!runs) {
    return (
      <div className="padded stack">
        <p className="muted">Too much has changed to compare line by line. This is the new text.</p>
        <Plain text={after} code={code} />
      </div>
    );
  }
  return (
    <div className={code ? "diff code" : "diff"}>
      {runs.map((lines, index) =>
        lines[0]?.kind === "same" ? (
          <Run key={index} lines={lines} head={index > 0 ? context : 0} tail={index < runs.length - 1 ? context : 0} />
        ) : (
          <Run key={index} lines={lines} head={longestChange} tail={0} />
        ),
      )}
    </div>
  );
}

function runsOf(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.[0]?.kind === line.kind) last.push(line);
    else runs.push([line]);
  }
  return runs;
}

/** Lines of one kind, with those between the head and the tail folded. */
function Run({ lines, head, tail }: { lines: Line[]; head: number; tail: number }) {
  const [open, setOpen] = useState(false);
  const rows = (some: Line[]) => some.map((line, index) => <Row key={index} line={line} />);
  const folded = lines.length - head - tail;
  if (open || folded < 4) return rows(lines);
  const kind = lines[0]?.kind === "same" ? "unchanged" : "more changed";
  return (
    <>
      {rows(lines.slice(0, head))}
      <button type="button" className="fold" onClick={() => setOpen(true)}>
        <UnfoldVertical /> Show {count(folded, `${kind} line`)}
      </button>
      {rows(lines.slice(head + folded))}
    </>
  );
}

function Row({ line: { kind, parts } }: { line: Line }) {
  const Mark = kind === "added" ? "ins" : "del";
  const look = parts.length === 0 ? "blank" : /^#{1,6} /.test(parts[0]?.text ?? "") ? "heading" : "";
  return (
    <div className={`line ${kind} ${look}`}>
      {kind !== "same" && <span className="visually-hidden">{kind}: </span>}
      {parts.map(({ text, marked }, index) => (marked ? <Mark key={index}>{text}</Mark> : text))}
    </div>
  );
}
