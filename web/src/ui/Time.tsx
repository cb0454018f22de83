import { Clock } from "lucide-react";
import { useSyncExternalStore } from "react";
import { relative } from "./words";

const tickMs = 10_000;

function subscribe(tick: () => void) {
  const timer = setInterval(tick, tickMs);
  return () => clearInterval(timer);
}

export function useNow(): number {
  return useSyncExternalStore(subscribe, () => Math.floor(Date.now() / tickMs) * tickMs);
}

const zonedFormat: Intl.DateTimeFormatOptions = {
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};

export function exactTime(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** A time still to come, with its weekday and zone. */
export function zonedTime(at: string): string {
  return new Date(at).toLocaleString(undefined, zonedFormat);
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={exactTime(at)}>
      {relative(Date.parse(at) - useNow())}
    </time>
  );
}

/** A deadline, which stands out in its last four hours. With `exact`, it also gives the date, time and zone. */
export function Deadline({ at, exact }: { at: string; exact?: boolean }) {
  const left = Date.parse(at) - useNow();
  return (
    <time dateTime={at} title={exactTime(at)} className={`badge ${left < 4 * 3_600_000 ? "warn" : "neutral"}`}>
      <Clock />
      {left < 0 ? "Overdue" : left < 60_000 ? "Due within a minute" : `Due ${relative(left)}`}
      {exact && ` · ${zonedTime(at)}`}
    </time>
  );
}
