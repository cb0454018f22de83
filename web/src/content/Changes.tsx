import { memo } from "react";
import { Diff } from "./Diff";
import { formatOf } from "./format";
import { entriesOf, memberOf, outline, type Json } from "./json";
import { PatchView } from "./PatchView";
import { Key } from "./Readable";
import type { Schema } from "./schema";

interface Props {
  /** Absent where the round before had no such value. */
  before?: Json;
  /** Absent where this round has none. */
  after?: Json;
  schema: Schema;
  /** A part of a JSON object, rather than a whole value. */
  inner?: boolean;
}

/** The whole of a value, with what changed since the round before marked. A patch is compared file by file. */
export const Changes = memo(function Changes({ before, after, schema, inner = false }: Props) {
  if (before?.type === "string" && after?.type === "string") {
    const [old, next] = [before, after].map(({ text }) => formatOf(text, schema.mediaType, !inner));
    if (old?.kind === "patch" && next?.kind === "patch") return <PatchView files={next.files} before={old.files} />;
    const prose = next?.kind === "text" || next?.kind === "markdown";
    if (!inner) return <Diff before={before.text} after={after.text} code={!prose} />;
  }
  if (before?.type === "object" && after?.type === "object" && holdsPatch(after, schema)) {
    const dropped = before.members.filter(([key]) => !memberOf(after, key));
    const members = [...after.members, ...dropped.map(([key]) => [key, undefined] as const)];
    return members.map(([key, member], index) => (
      <div key={index} className="changed-member">
        <p className="eyebrow">
          <Key name={key} />
        </p>
        <Changes before={memberOf(before, key)} after={member} schema={schema.at(key)} inner />
      </div>
    ));
  }
  return <Diff before={before ? outline(before) : "(absent)"} after={after ? outline(after) : "(absent)"} code />;
});

function holdsPatch(value: Json, schema: Schema): boolean {
  if (value.type === "string") return formatOf(value.text, schema.mediaType, false).kind === "patch";
  return value.type === "object" && entriesOf(value).some(([key, member]) => holdsPatch(member, schema.at(key)));
}
