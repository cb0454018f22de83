import { useMemo } from "react";
import type { RoundFragment } from "../api/generated";
import { countHidden } from "../content/hidden";
import { countHiddenIn, valueOf } from "../content/value";
import { Notice } from "../ui/Notice";
import { count } from "../ui/words";

/** Warns someone who is about to decide that the work has characters they could not otherwise see. */
export function HiddenNotice({ round: { context, prompt }, title }: { round: RoundFragment; title: string }) {
  const inValues = useMemo(
    () => context.map(({ name, exactValue }) => [`“${name}”`, countHiddenIn(valueOf(exactValue.json))] as const),
    [context],
  );
  const places = [
    ["the title", countHidden(title)] as const,
    ["the prompt", countHidden(prompt)] as const,
    ...inValues,
  ];
  const found = places.filter(([, total]) => total > 0);
  if (found.length === 0) return null;

  const total = found.reduce((sum, [, some]) => sum + some, 0);
  return (
    <Notice tone="warn">
      <strong>{count(total, "invisible or direction character")}</strong> in{" "}
      {new Intl.ListFormat("en").format(found.map(([name]) => name))}. Each is marked where it stands.
    </Notice>
  );
}
