import type { Tab } from "./tour.ts";

/**
 * GraphiQL's storage. It lasts as long as the browser tab, so no secret outlives that, and a new one opens on the tour.
 *
 * GraphiQL saves the open editors apart from its tabs, and adds a stray tab on a reload if the two
 * disagree. Reading the editors from the saved tabs keeps them the same.
 */
export const storage = {
  getItem(key: string): string | null {
    const editor = /^graphiql:(query|variables|headers)$/.exec(key)?.[1] as keyof Tab | undefined;
    if (!editor) return sessionStorage.getItem(key);
    const saved = JSON.parse(sessionStorage.getItem("graphiql:tabState") ?? "null") as { tabs: Tab[]; activeTabIndex: number } | null;
    return saved?.tabs[saved.activeTabIndex]?.[editor] ?? null;
  },
  setItem: sessionStorage.setItem.bind(sessionStorage),
  removeItem: sessionStorage.removeItem.bind(sessionStorage),
  clear: sessionStorage.clear.bind(sessionStorage),
  get length() {
    return sessionStorage.length;
  },
};
