import { useMemo, useState } from "react";
import type { ExactFragment } from "../api/generated";
import { Card } from "../ui/Card";
import { Segmented } from "../ui/Segmented";
import { Changes } from "./Changes";
import { formatOf } from "./format";
import { indented } from "./json";
import { Markdown } from "./Markdown";
import { Formatted, Readable } from "./Readable";
import { Schema } from "./schema";
import { Plain } from "./Text";
import { valueOf } from "./value";

type View = "changes" | "read" | "markdown" | "source";

interface Props {
  title: string;
  note?: string;
  value: ExactFragment;
  /** The JSON of the same value in the round before, if there was one. */
  before?: string;
  /** Opens on the changes, when there are any. */
  changesFirst?: boolean;
}

/**
 * An untrusted value: readable, against the round before, or as its source.
 * No view opens with any part of the value hidden, dropped or out of order.
 */
export function ValueCard({ title, note, value: { json, schemaText, pointer }, before, changesFirst }: Props) {
  const value = useMemo(() => valueOf(json), [json]);
  const earlier = useMemo(
    () => (before === undefined || before === json ? undefined : valueOf(before)),
    [before, json],
  );
  const schema = useMemo(() => Schema.read(schemaText, pointer), [schemaText, pointer]);
  const string = useMemo(
    () => (value.type === "string" ? { text: value.text, format: formatOf(value.text, schema.mediaType, true) } : null),
    [value, schema],
  );
  const [chosen, setChosen] = useState<View>();
  const view = chosen ?? (earlier && changesFirst ? "changes" : "read");

  const views: [View, string][] = [["read", "Read"]];
  if (earlier) views.unshift(["changes", "Changes"]);
  // Only its reader can tell that text with no media type is Markdown.
  if (string?.format.kind === "text" && !schema.mediaType) views.push(["markdown", "Markdown"]);
  views.push(["source", "Source"]);
  const notes = [note, before === json && "same as the round before"].filter(Boolean);

  return (
    <Card
      title={title}
      level={3}
      note={notes.join(" · ")}
      flush={view === "changes" || (view === "read" && string?.format.kind === "patch")}
      actions={<Segmented label={`View of ${title}`} options={views} value={view} onChange={setChosen} />}
    >
      {view === "changes" && <Changes before={earlier} after={value} schema={schema} />}
      {view === "read" && (string ? <Formatted {...string} /> : <Readable value={value} schema={schema} />)}
      {view === "markdown" && string && <Markdown text={string.text} />}
      {view === "source" && <Plain text={string?.text ?? indented(json)} code />}
    </Card>
  );
}
