import { useLayoutEffect, useState, type SetStateAction } from "react";
import { useViewer } from "../app/viewer";

/**
 * Unsent text that outlives the page, a reload and an expired sign-in, for as long as the tab is open.
 * The name must not change while the component is mounted.
 */
export function useDraft<Value>(name: string) {
  const key = `quorate.draft.${useViewer().member.id}.${name}`;
  const [draft, setDraft] = useState(() => JSON.parse(sessionStorage.getItem(key) ?? "null") as Value | null);
  useLayoutEffect(() => {
    try {
      if (draft === null) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify(draft));
    } catch {
      sessionStorage.removeItem(key); // Too large to store: it lasts as long as the page.
    }
  }, [key, draft]);

  const set = (next: SetStateAction<Value | null>) => {
    // The effect would not run for a draft that is cleared as its page is left.
    if (next === null) sessionStorage.removeItem(key);
    setDraft(next);
  };
  return [draft, set] as const;
}
