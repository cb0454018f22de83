import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { Link, useLocation, useSearchParams } from "react-router";
import type { PageFragment } from "../api/generated";

/** A list's filters and page, kept in the address. Changing a filter goes back to the first page. */
export function useFilters() {
  const [params, setParams] = useSearchParams();
  const get = (name: string) => params.get(name) || undefined;
  return {
    get,
    all: (name: string) => params.getAll(name),
    /** The filter's value, if it is one of these in any letter case. */
    oneOf: <const Value extends string>(name: string, values: readonly Value[]) =>
      values.find((value) => value.toLowerCase() === get(name)?.toLowerCase()),
    set: (changes: Record<string, string | string[] | undefined>, replace = false) => {
      const next = new URLSearchParams(location.search);
      next.delete("after");
      for (const [name, value] of Object.entries(changes)) {
        if (typeof value === "string" && value) {
          next.set(name, value);
          continue;
        }
        next.delete(name);
        if (Array.isArray(value)) for (const one of new Set(value)) next.append(name, one);
      }
      setParams(next, { replace });
    },
  };
}

/** A text filter that reaches the address once typing pauses. */
export function SearchFilter({ name, label }: { name: string; label: string }) {
  const filters = useFilters();
  const applied = filters.get(name) ?? "";
  const [typed, setTyped] = useState({ over: applied, text: applied });
  if (typed.over !== applied) setTyped({ over: applied, text: typed.text.trim() === applied ? typed.text : applied });
  const apply = useEffectEvent((text: string) => filters.set({ [name]: text }, true));
  useEffect(() => {
    if (typed.text.trim() === typed.over) return;
    const timer = setTimeout(() => apply(typed.text.trim()), 300);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={typed.text}
      onChange={(event) => setTyped({ over: applied, text: event.target.value })}
    />
  );
}

interface SelectProps {
  name: string;
  label: string;
  options: (readonly [string, string])[];
  /** The filters that depend on this one's value, and go when it changes. */
  clears?: string[];
}

/** A filter with few values. The option with an empty value means no filter. */
export function SelectFilter({ name, label, options, clears = [] }: SelectProps) {
  const filters = useFilters();
  const cleared = Object.fromEntries(clears.map((other) => [other, undefined]));
  const value = filters.get(name) ?? "";
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => filters.set({ ...cleared, [name]: event.target.value })}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
      {!options.some(([option]) => option === value) && <option>{value}</option>}
    </select>
  );
}

/** Pages by the `after` cursor in the address. The cursors of earlier pages travel in the history's state. */
export function Pager({ page }: { page: PageFragment }) {
  const [params] = useSearchParams();
  const state: unknown = useLocation().state;
  const earlier = Array.isArray(state) ? (state as string[]) : [];
  const after = params.get("after") ?? "";
  if (!after && !page.hasNextPage) return null;

  const to = (cursor: string | null | undefined) => {
    const next = new URLSearchParams(params);
    if (cursor) next.set("after", cursor);
    else next.delete("after");
    return { search: next.toString() };
  };
  return (
    <nav className="pager" aria-label="Pages">
      {after && (
        <Link className="button" to={to(earlier.at(-1))} state={earlier.slice(0, -1)}>
          <ChevronLeft /> {earlier.length > 0 ? "Previous" : "First page"}
        </Link>
      )}
      {page.hasNextPage && (
        <Link className="button" to={to(page.endCursor)} state={[...earlier, after]}>
          Next <ChevronRight />
        </Link>
      )}
    </nav>
  );
}
