import { useSyncExternalStore } from "react";

function subscribe(changed: () => void) {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** A choice that this browser remembers. The first of the values is the default. */
function usePreference<Value extends string>(name: string, values: readonly [Value, ...Value[]]) {
  const key = `quorate.${name}`;
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(key));
  const set = (value: Value) => {
    localStorage.setItem(key, value);
    dispatchEvent(new StorageEvent("storage", { key })); // The browser tells other tabs only.
  };
  return [values.find((value) => value === stored) ?? values[0], set] as const;
}

export const useTheme = () => usePreference("theme", ["system", "light", "dark"]);
export const useShortcutsPreference = () => usePreference("shortcuts", ["on", "off"]);
