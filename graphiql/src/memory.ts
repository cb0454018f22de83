// What the page remembers until its browser tab closes: the sign-in token, and the values
// that the tour's placeholders, such as {{runId}}, stand for.
import { tour } from "./tour.ts";

const placeholder = /\{\{(\w+)\}\}/g;
const tourNames = new Set(tour.flatMap((tab) => [...(tab.variables + tab.headers).matchAll(placeholder)].map((match) => match[1])));
const changes = new EventTarget();

export const recall = (name: string) => sessionStorage.getItem(`quorate-tour:${name}`);

function remember(name: string, value: string) {
  sessionStorage.setItem(`quorate-tour:${name}`, value);
  changes.dispatchEvent(new Event("change"));
}

/** Calls back after each change, until the returned function is called. */
export function onChange(listener: () => void) {
  changes.addEventListener("change", listener);
  return () => {
    changes.removeEventListener("change", listener);
  };
}

/** Takes the token from a sign-in link, and out of the address bar. */
export function signInFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    history.replaceState(null, "", location.pathname + location.search);
    remember("token", token);
  }
}

/** Remembers each field of an answer that a placeholder names. */
export function learn(answer: unknown) {
  if (typeof answer !== "object" || answer === null) return;
  for (const [name, value] of Object.entries(answer)) {
    if (typeof value === "string" && tourNames.has(name)) remember(name, value);
    else learn(value);
  }
}

/** Replaces the tour's placeholders in variables or headers. Other text in braces is left alone. */
export function fill<T>(values: Record<string, T>): Record<string, T | string> {
  const replace = (written: string, name: string) => {
    const value = tourNames.has(name) ? recall(name) : written;
    if (value === null) throw new Error(`${written} has no value yet. Run the tabs to the left of this one first.`);
    return value;
  };
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, typeof value === "string" ? value.replace(placeholder, replace) : value]),
  );
}
