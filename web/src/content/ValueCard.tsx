import { useMemo, useState } from "react";
import { Card } from "../ui/Card";
import { Segmented } from "../ui/Segmented";
import { Diff } from "./Diff";
import { comparable } from "./difference";
import { isFormatted, isPatch, Plain, Readable } from "./Readable";

type View = "changes" | "read" | "source";

interface Props {
  title: string;
  note?: string;
  text: string;
  /** The same value in the round before, if there was one. */
  before?: string | null;
  /** Opens on the changes, when there are any. */
  changesFirst?: boolean;
}

/** An untrusted value: readable, as its exact source, or against the round before. */
export function ValueCard({ title, note, text, before, changesFirst }: Props) {
  const pair = useMemo(
    () => (typeof before === "string" && before !== text ? comparable(before, text) : undefined),
    [before, text],
  );
  const formatted = useMemo(() => isFormatted(text), [text]);
  const [chosen, setChosen] = useState<View>();
  const view = chosen ?? (pair && changesFirst ? "changes" : "read");

  const views: [View, string][] = [["read", "Read"]];
  if (pair) views.unshift(["changes", "Changes"]);
  if (formatted) views.push(["source", "Source"]);
  const notes = [note, before === text && "same as the round before"].filter(Boolean);

  return (
    <Card
      title={title}
      level={3}
      note={notes.join(" · ")}
      flush={view === "changes"}
      actions={
        views.length > 1 && <Segmented label={`View of ${title}`} options={views} value={view} onChange={setChosen} />
      }
    >
      {view === "changes" && pair && <Diff before={pair[0]} after={pair[1]} code={isPatch(text)} />}
      {view === "read" && <Readable text={text} />}
      {view === "source" && <Plain text={text} code />}
    </Card>
  );
}
