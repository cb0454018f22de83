const keyOf = (path: string) => `quorate.filters.${path}`;

/** Notes the filters and page with which a list was last shown in this tab. */
export function rememberFilters(path: string, search: string): void {
  if (search) sessionStorage.setItem(keyOf(path), search);
  else sessionStorage.removeItem(keyOf(path));
}

/** The address of a list as it was last shown in this tab. */
export function withLastFilters(path: string): string {
  return path + (sessionStorage.getItem(keyOf(path)) ?? "");
}
