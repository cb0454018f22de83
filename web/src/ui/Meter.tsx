import type { Tone } from "./Status";

/** Parts of a total as a bar. The figures must stand beside it in words. */
export function Meter({ total, parts }: { total: number; parts: Partial<Record<Tone, number>> }) {
  return (
    <span className="parts-meter" aria-hidden>
      {Object.entries(parts).map(
        ([tone, n]) => n > 0 && <span key={tone} className={tone} style={{ width: `${(100 * n) / total}%` }} />,
      )}
    </span>
  );
}
