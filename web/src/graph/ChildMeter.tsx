import type { ChildCountsFragment } from "../api/generated";

/** A step's child runs as a bar. The figures must stand beside it in words. */
export function ChildMeter({ counts: { total, succeeded, failed, running } }: { counts: ChildCountsFragment }) {
  const parts = { good: succeeded, bad: failed, info: running };
  return (
    <span className="child-meter" aria-hidden>
      {Object.entries(parts).map(
        ([tone, n]) => n > 0 && <span key={tone} className={tone} style={{ width: `${(100 * n) / total}%` }} />,
      )}
    </span>
  );
}
