import { Fragment, memo, type ReactNode } from "react";
import { countHidden, nameOf, spelled, splitHidden } from "./hidden";

/** A text that needs more elements than this gets a cheaper form, which shows as much. */
const mostPieces = 2000;

const rightToLeft = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const rightToLeftWords = new RegExp(String.raw`(${rightToLeft}(?:[ \u200c\u200d]?${rightToLeft}|\p{M})*)`, "u");

const startsRightToLeft = new RegExp(String.raw`^(?:(?!\p{L}).)*(?=\p{L})${rightToLeft}`, "mu");
const numberAfterRightToLeft = new RegExp(String.raw`${rightToLeft}(?:(?!${rightToLeft})[^\p{L}\d\n])*\d`, "u");

/** Whether this is left-to-right prose in which a right-to-left word would move numbers. It is then ordered as code is. */
export function movesNumbers(prose: string): boolean {
  return numberAfterRightToLeft.test(prose) && !startsRightToLeft.test(prose);
}

/** A user's text within a line, such as a title or a name. Its direction does not affect its neighbours. */
export function Text({ children }: { children: string }) {
  return (
    <bdi>
      <Prose text={children} />
    </bdi>
  );
}

function Prose({ text }: { text: string }): ReactNode {
  if (!numberAfterRightToLeft.test(text)) return <Marked text={text} />;
  return text.split(/(?<=\n)/).map((line, index) => <Marked key={index} text={line} code={movesNumbers(line)} />);
}

/** Text with a mark in the place of each hidden character. Every renderer draws its text through this. */
export function Marked({ text, code }: { text: string; code?: boolean }): ReactNode {
  const pieces = splitHidden(text);
  const visible = code ? inWrittenOrder : (piece: string) => piece;
  if (pieces.length === 1) return visible(text);
  if (pieces.length > mostPieces) return visible(spelled(text));
  return pieces.map((piece, index) =>
    index % 2 === 1 ? <Mark key={index} run={piece} /> : <Fragment key={index}>{visible(piece)}</Fragment>,
  );
}

export function Mark({ run }: { run: string }) {
  return (
    <mark className="hidden-character" dir="ltr" title="Invisible, or changes the direction of text">
      {nameOf(run)}
    </mark>
  );
}

/** Right-to-left words read properly in code, but must not pull the numbers and operators beside them out of order. */
function inWrittenOrder(text: string): ReactNode {
  const pieces = text.split(rightToLeftWords);
  if (pieces.length === 1) return text;
  if (pieces.length > mostPieces)
    return pieces.map((piece, index) => (index % 2 ? `\u2068${piece}\u2069` : piece)).join("");
  return pieces.map((piece, index) => (index % 2 === 1 ? <bdi key={index}>{piece}</bdi> : piece));
}

/** A block of text, whole and character for character. Each line of prose takes the direction of its own words. */
export const Plain = memo(function Plain({ text, code }: { text: string; code?: boolean }) {
  const shown = countHidden(text) > mostPieces ? spelled(text) : text;
  const passages = shown.match(/(?:[^\n]*\n|[^\n]+){1,200}/g) ?? [];
  return (
    <div className={code ? "plain code" : "plain"}>
      {passages.map((passage, index) => (
        <div key={index} className={index > 0 ? "offscreen" : undefined}>
          {code ? <Marked text={passage} code /> : <Prose text={passage} />}
        </div>
      ))}
    </div>
  );
});
