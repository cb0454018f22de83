import { Clock } from "lucide-react";
import { useSyncExternalStore } from "react";
import { relative } from "./words";

const tickMs = 10_000;

function subscribe(tick: () => void) {
  const timer = setInterval(tick, tickMs);
  return () => clearInterval(timer);
}

function useNow(): number {
  return useSyncExternalStore(subscribe, () => Math.floor(Date.now() / tickMs) * tickMs);
}

export function exactTime(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={exactTime(at)}>
      {relative(Date.parse(at) - useNow())}
    </time>
  );
}

/** A deadline, which stands out in its last four hours. */
export function Deadline({ at }: { at: string }) {
  const left = Date.parse(at) - useNow();
  return (
    <time dateTime={at} title={exactTime(at)} className={`badge ${left < 4 * 3_600_000 ? "warn" : "neutral"}`}>
      <Clock />
      {left < 0 ? "Overdue" : left < 60_000 ? "Due within a minute" : `Due ${relative(left)}`}
    </time>
  );
}
