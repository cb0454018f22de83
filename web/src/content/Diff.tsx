import { useMemo, useState } from "react";
import { compare, type Line } from "./difference";
import { FoldButton } from "./FoldButton";
import { mostParts } from "./format";
import { Lines, Words } from "./lines";
import { movesNumbers, Plain } from "./Text";

/** A text of up to this many lines is not worth folding. */
const short = 30;

interface Props {
  before: string;
  after: string;
  code?: boolean;
  /** Opens with the unchanged lines folded. That is never right for work that is being signed. */
  folded?: boolean;
}

/** Two texts line by line. */
export function Diff({ before, after, code, folded = false }: Props) {
  const lines = useMemo(() => compare(before, after), [before, after]);
  const [folding, setFolding] = useState(folded);

  if (!lines || lines.length > mostParts) {
    return (
      <div className="padded stack">
        <p className="muted">There is too much to compare line by line. This is the new text.</p>
        <Plain text={after} code={code} />
      </div>
    );
  }
  return (
    <>
      {!folded && lines.length > short && (
        <div className="value-tools">
          <FoldButton what="unchanged" folded={folding} onChange={setFolding} />
        </div>
      )}
      <div className={code ? "diff code" : "diff"}>
        <Lines
          lines={lines}
          row={(line) => <Row line={line} code={code} />}
          fold={folding ? ({ kind }) => kind === "same" : undefined}
        />
      </div>
    </>
  );
}

function Row({ line: { kind, parts }, code }: { line: Line; code?: boolean }) {
  const asCode = code === true || movesNumbers(parts.map(({ text }) => text).join(""));
  const look = parts.length === 0 ? "blank" : /^#{1,6} /.test(parts[0]?.text ?? "") ? "heading" : "";
  return (
    <div className={`line ${kind} ${look}`}>
      {kind !== "same" && <span className="visually-hidden">{kind}: </span>}
      <span className="line-text">
        <Words parts={parts} added={kind === "added"} code={asCode} />
      </span>
    </div>
  );
}
