import { memo, useState } from "react";
import { count } from "../ui/words";
import { entriesOf, readStructure, type Json } from "./json";
import { Markdown } from "./Markdown";

/** Longer text is shown plain, and at first only this much of it. */
const longText = 100_000;
/** Markdown is slow to parse, very slow if written to be. */
const longMarkdown = 30_000;
const deepestTree = 6;

const patchPattern = /^@@ -\d+(,\d+)? \+\d+(,\d+)? @@/m;
const markdownPattern = /^(#{1,6} |```|> |[-*] |\d+\. |\|.*\|$)|\*\*\S|`[^`\n]+`|\]\(/m;
const deepNestingPattern = /^[ \t>*+\-\d.)]{80}/m;

type Form = "plain" | "patch" | "markdown";

function formOf(text: string): Form {
  if (text.length > longText) return "plain";
  if (patchPattern.test(text) && !text.includes("```")) return "patch";
  const affordable = text.length <= longMarkdown && !deepNestingPattern.test(text);
  return affordable && markdownPattern.test(text) ? "markdown" : "plain";
}

/** Whether Readable shows this differently from its source. */
export function isFormatted(text: string): boolean {
  return formOf(text) === "markdown" || (text.length <= longText && readStructure(text) !== undefined);
}

export function isPatch(text: string): boolean {
  return formOf(text) === "patch";
}

/** Untrusted text in the form that reads best: JSON as labelled fields, Markdown rendered, a patch in colour. */
export const Readable = memo(function Readable({ text }: { text: string }) {
  const structure = text.length <= longText ? readStructure(text) : undefined;
  return structure ? <Tree value={structure} depth={0} /> : <Prose text={text} />;
});

function Prose({ text }: { text: string }) {
  if (text === "") return <p className="muted">Empty</p>;
  switch (formOf(text)) {
    case "markdown":
      return <Markdown text={text} />;
    case "patch":
      return <Patch text={text} />;
    case "plain":
      return <Plain text={text} />;
  }
}

/** The text character for character. */
export function Plain({ text, code }: { text: string; code?: boolean }) {
  const [shown, setShown] = useState(longText);
  return (
    <>
      <div className={code ? "plain code" : "plain"}>{text.slice(0, shown)}</div>
      {text.length > shown && (
        <button type="button" className="button" onClick={() => setShown(Infinity)}>
          Show {count(text.length - shown, "more character")}
        </button>
      )}
    </>
  );
}

function Patch({ text }: { text: string }) {
  const kindOf = (line: string) =>
    /^(@@|\+\+\+ |--- |diff |index )/.test(line) ? "muted" : { "+": "added", "-": "removed" }[line.charAt(0)];
  return (
    <div className="patch code">
      {text
        .replace(/\n$/, "")
        .split("\n")
        .map((line, index) => (
          <div key={index} className={kindOf(line)}>
            {line}
          </div>
        ))}
    </div>
  );
}

function Tree({ value, depth }: { value: Json; depth: number }) {
  if (value.type === "string") return <Prose text={value.text} />;
  const entries = entriesOf(value);
  if (entries.length === 0 || depth > deepestTree) return <code className="literal">{value.raw}</code>;
  if (value.type === "array") {
    return (
      <ol className="tree-list">
        {entries.map(([key, item]) => (
          <li key={key}>
            <Tree value={item} depth={depth + 1} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <dl className="pairs">
      {entries.map(([key, member], index) => (
        <div key={index} className={entriesOf(member).length > 0 ? "nested" : undefined}>
          <dt>{key}</dt>
          <dd>
            <Tree value={member} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
