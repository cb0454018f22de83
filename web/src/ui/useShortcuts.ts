import { useEffectEvent, useLayoutEffect, type KeyboardEvent as ReactKeyboardEvent } from "react";
import { useShortcutsPreference } from "../app/preferences";

/** Binds single keys, except while the member types or a dialog is open. Returns whether shortcuts are on. */
export function useShortcuts(keys: Record<string, (() => void) | undefined>): boolean {
  const on = useShortcutsPreference()[0] === "on";
  const pressed = useEffectEvent((event: KeyboardEvent) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const action = keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  // Before the paint, so that a key pressed as an item appears is not lost.
  useLayoutEffect(() => {
    if (!on) return;
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [on]);
  return on;
}

/** For a text area: Control or Command with Enter submits its form. */
export function submitOnModEnter(event: ReactKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
