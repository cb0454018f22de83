/** CHANGES_REQUESTED as "Changes requested". It also serves enum values newer than the console. */
export function label(value: string): string {
  return value.charAt(0).toUpperCase() + value.slice(1).toLowerCase().replaceAll("_", " ");
}

/** A message from the server as a sentence. One that may start with a handle or a key keeps its letter case. */
export function sentence(text: string): string {
  const capitalized = text.replace(/^(an?|the|this|that|there|no|only|your?|step) /, label);
  return /[.!?]$/.test(text) ? capitalized : `${capitalized}.`;
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

const units = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** "3 hours ago" or "in 2 days". */
export function relative(ms: number): string {
  const unit = units.find(([, size]) => Math.abs(ms) >= size);
  if (!unit) return ms > 15_000 ? "within a minute" : "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(ms / unit[1]), unit[0]);
}

export function duration(from: string, to: string): string {
  const ms = Math.max(0, Date.parse(to) - Date.parse(from));
  const unit = units.find(([, size]) => ms >= size);
  if (unit) return count(Math.round(ms / unit[1]), unit[0]);
  return ms < 1000 ? `${ms} ms` : count(Math.round(ms / 1000), "second");
}

/** "2 failed, 1 running", without what there is none of. */
export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([words, n]) => (n > 0 ? `${n.toLocaleString("en")} ${words}` : []))
    .join(", ");
}
