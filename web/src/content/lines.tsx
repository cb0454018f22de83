import { UnfoldVertical } from "lucide-react";
import { Fragment, useState, type ReactNode } from "react";
import { count } from "../ui/words";
import { runsOf, type Part } from "./difference";
import { Marked } from "./Text";

/** Unchanged lines kept on each side of a change. */
const context = 4;
const linesInPassage = 200;

interface LinesProps<Line> {
  lines: Line[];
  row: (line: Line) => ReactNode;
  /** When given, long stretches of lines that it passes are folded. */
  fold?: (line: Line) => boolean;
}

/** Rows in order. The browser lays out those far from the screen only as they come near. */
export function Lines<Line>({ lines, row, fold }: LinesProps<Line>) {
  const rows = (some: Line[]) =>
    runsOf(some, (_, index) => Math.floor(index / linesInPassage)).map((passage, index) => (
      <div key={index} className={index > 0 ? "offscreen" : undefined}>
        {passage.map((line, at) => (
          <Fragment key={at}>{row(line)}</Fragment>
        ))}
      </div>
    ));
  if (!fold) return rows(lines);
  return runsOf(lines, fold).map((run, index, runs) => {
    const start = index > 0 ? context : 0;
    const end = run.length - (index < runs.length - 1 ? context : 0);
    if (end - start < context || !run.every(fold)) return <Fragment key={index}>{rows(run)}</Fragment>;
    return (
      <Fragment key={index}>
        {rows(run.slice(0, start))}
        <Folded lines={end - start}>{rows(run.slice(start, end))}</Folded>
        {rows(run.slice(end))}
      </Fragment>
    );
  });
}

function Folded({ lines, children }: { lines: number; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  if (open) return children;
  return (
    <button type="button" className="fold" onClick={() => setOpen(true)}>
      <UnfoldVertical /> Show {count(lines, "unchanged line")}
    </button>
  );
}

/** The text of one line, with its changed words marked, and a sign for the carriage return that may end it. */
export function Words({ parts, added, code }: { parts: Part[]; added: boolean; code?: boolean }) {
  const Changed = added ? "ins" : "del";
  return parts.map(({ text, marked }, index) => {
    const returns = index === parts.length - 1 && text.endsWith("\r");
    const Piece = marked ? Changed : Fragment;
    return (
      <Piece key={index}>
        <Marked text={returns ? text.slice(0, -1) : text} code={code} />
        {returns && (
          <span className="muted" title="Carriage return">
            ␍
          </span>
        )}
      </Piece>
    );
  });
}
