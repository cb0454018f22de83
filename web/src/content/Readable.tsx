import { ChevronDown } from "lucide-react";
import { memo, useMemo, useState, type ReactNode } from "react";
import { count } from "../ui/words";
import { FoldButton } from "./FoldButton";
import { formatOf, mostParts, type Format } from "./format";
import { entriesOf, indented, partsOf, readJson, type Json } from "./json";
import { Markdown } from "./Markdown";
import { PatchView } from "./PatchView";
import { Schema } from "./schema";
import { Plain, Text } from "./Text";

/** Anything nested deeper is shown as JSON text, which keeps room for the values. */
const deepest = 8;
/** JSON with more values than this gets a button that folds it all. */
const manyValues = 25;

/** A string in its format. */
export function Formatted({ text, format }: { text: string; format: Format }) {
  switch (format.kind) {
    case "markdown":
      return <Markdown text={text} />;
    case "patch":
      return <PatchView files={format.files} />;
    case "json":
      return (
        <div className="stack tight">
          <p className="muted small">Text that holds JSON:</p>
          <Readable value={format.value} schema={Schema.read(null)} />
        </div>
      );
    case "code":
      return (
        <div className="stack tight">
          {format.why && <p className="muted">{format.why}</p>}
          <Plain text={text} code />
        </div>
      );
    case "text":
      return <Plain text={isAmbiguous(text) ? `"${text}"` : text} />;
  }
}

/** Whether a string needs quotes: without them it would look like another value or like none, or hide a space. */
function isAmbiguous(text: string): boolean {
  const padded = text !== text.trim() && !text.includes("\n");
  return padded || text.trim() === "" || readJson(text) !== undefined;
}

/** A JSON value as labelled fields, all unfolded at first. */
export const Readable = memo(function Readable({ value, schema }: { value: Json; schema: Schema }) {
  const size = useMemo(() => Array.from(partsOf(value)).length, [value]);
  const [folded, setFolded] = useState(false);
  if (size > mostParts) {
    const why = "There are too many values to show as fields. This is all of the JSON.";
    return <Formatted text={indented(value.raw)} format={{ kind: "code", why }} />;
  }
  return (
    <div className="tree">
      {size > manyValues && (
        <div className="value-tools">
          <span className="muted grow">{summaryOf(value)}</span>
          <FoldButton what="all" folded={folded} onChange={setFolded} />
        </div>
      )}
      <Tree key={String(folded)} value={value} schema={schema} depth={0} folded={folded} />
    </div>
  );
});

interface TreeProps {
  value: Json;
  schema: Schema;
  depth: number;
  /** Whether its branches start folded. */
  folded: boolean;
}

function Tree({ value, schema, depth, folded }: TreeProps) {
  if (value.type === "string") return <Leaf text={value.text} mediaType={schema.mediaType} />;
  const entries = entriesOf(value);
  if (entries.length === 0) return <code className="literal">{value.raw}</code>;
  if (depth > deepest) return <Plain text={indented(value.raw)} code />;
  const list = value.type === "array";
  return (
    <dl className={list ? "pairs numbered" : "pairs"}>
      {entries.map(([key, member], index) => {
        const own = schema.at(list ? index : key);
        const label = list ? `${key}.` : <Key name={key} />;
        const tree = <Tree value={member} schema={own} depth={depth + 1} folded={folded} />;
        return entriesOf(member).length > 0 || (member.type === "string" && isBlock(member.text, own)) ? (
          <Branch key={index} label={label} summary={summaryOf(member)} folded={folded}>
            {tree}
          </Branch>
        ) : (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{tree}</dd>
          </div>
        );
      })}
    </dl>
  );
}

export function Key({ name }: { name: string }) {
  return <Text>{name === "" || name !== name.trim() ? `"${name}"` : name}</Text>;
}

/** Whether a string needs the whole width, below its label. */
function isBlock(text: string, schema: Schema): boolean {
  return text.length > 500 || (schema.mediaType !== undefined && text.includes("\n"));
}

function summaryOf(value: Json): string {
  if (value.type === "string") return count(value.text.length, "character");
  return count(entriesOf(value).length, value.type === "array" ? "item" : "field");
}

function Leaf({ text, mediaType }: { text: string; mediaType?: string }) {
  const format = useMemo(() => formatOf(text, mediaType, false), [text, mediaType]);
  return <Formatted text={text} format={format} />;
}

function Branch(props: { label: ReactNode; summary: string; folded: boolean; children: ReactNode }) {
  const [open, setOpen] = useState(!props.folded);
  return (
    <div className="nested">
      <dt>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {props.label} <ChevronDown /> {!open && <span className="small">{props.summary}</span>}
        </button>
      </dt>
      <dd hidden={!open}>{open && props.children}</dd>
    </div>
  );
}
