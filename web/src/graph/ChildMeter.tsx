import type { ChildCountsFragment } from "../api/generated";
import { Meter } from "../ui/Meter";

export function ChildMeter({ counts: { total, succeeded, failed, running } }: { counts: ChildCountsFragment }) {
  return <Meter total={total} parts={{ good: succeeded, bad: failed, info: running }} />;
}
