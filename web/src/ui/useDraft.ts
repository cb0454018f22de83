import { useLayoutEffect, useState, useSyncExternalStore, type SetStateAction } from "react";
import { useViewer } from "../app/viewer";

const changes = new EventTarget();

function subscribe(changed: () => void) {
  changes.addEventListener("change", changed);
  return () => changes.removeEventListener("change", changed);
}

function store(key: string, draft: unknown): void {
  try {
    if (draft === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    sessionStorage.removeItem(key); // Too large to store: it lasts as long as the page.
  }
  changes.dispatchEvent(new Event("change"));
}

function useKey(name: string): string {
  return `quorate.draft.${useViewer().member.id}.${name}`;
}

/**
 * Unsent text that outlives the page, a reload and an expired sign-in, for as long as the tab is open.
 * The name must not change while the component is mounted.
 */
export function useDraft<Value>(name: string) {
  const key = useKey(name);
  const [draft, setDraft] = useState(() => JSON.parse(sessionStorage.getItem(key) ?? "null") as Value | null);
  useLayoutEffect(() => store(key, draft), [key, draft]);

  const set = (next: SetStateAction<Value | null>) => {
    // The effect would not run for a draft that is cleared as its page is left.
    if (next === null) store(key, null);
    setDraft(next);
  };
  return [draft, set] as const;
}

/** The names of the drafts that start with a prefix, each without it. */
export function useDraftNames(prefix: string): string[] {
  const start = useKey(prefix);
  const names = useSyncExternalStore(subscribe, () =>
    JSON.stringify(
      Object.keys(sessionStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : [])),
    ),
  );
  return (JSON.parse(names) as string[]).sort();
}
