import { useEffect, useRef, type ReactNode } from "react";
import { Link, Navigate, NavLink, useNavigate, useParams, useSearchParams } from "react-router";
import type { PageFragment } from "../api/generated";
import { Pager } from "../ui/filters";
import { Pending } from "../ui/states";
import { useShortcuts } from "../ui/useShortcuts";
import { ItemPane } from "./ItemPane";
import { useNeighbours } from "./useNeighbours";

/** The same width as in inbox.css. */
const twoPanes = "(min-width: 1000px)";

const growth = 30;
/** Past this length the list stops growing and has pages. */
const longest = 300;

/** How much of the list to read. It is kept in the address, so that a reload finds the open item again. */
export function useListWindow(): { first: number; after: string | null } {
  const [params] = useSearchParams();
  const wanted = Math.trunc(Number(params.get("show"))) || growth;
  return { first: Math.min(Math.max(wanted, growth), longest), after: params.get("after") };
}

export interface Entry {
  id: string;
  stepRunId: string;
  summary: ReactNode;
}

interface Props {
  path: string;
  /** The list's name for a screen reader. */
  label: string;
  list: { entries: Entry[]; page: PageFragment } | undefined;
  error: unknown;
  /** Beside the heading. */
  note?: string;
  /** Above the list. */
  children?: ReactNode;
}

/** A list of step runs beside the open one. The list grows as the member moves down it. */
export function Panes({ path, label, list, error, note, children }: Props) {
  const { stepRunId } = useParams();
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const { first } = useListWindow();

  const ids = [...new Set(list?.entries.map((entry) => entry.stepRunId))];
  const canGrow = list?.page.hasNextPage === true && first < longest;
  const query = (grown: boolean) => {
    const next = new URLSearchParams(params);
    if (grown) next.set("show", String(first + growth));
    return next.size > 0 ? `?${next.toString()}` : "";
  };
  const nearEnd = canGrow && list.entries.length >= first ? ids.slice(-5) : [];
  const pathOf = (id: string) => `${path}/${id}${query(nearEnd.includes(id))}`;

  const { previous, next } = useNeighbours(ids, stepRunId);
  const open = (id: string | undefined) => (id === undefined ? undefined : () => void navigate(pathOf(id)));
  useShortcuts({ j: open(next), k: open(previous) });

  const rows = useRef<HTMLUListElement>(null);
  const listed = ids.includes(stepRunId ?? "");
  useEffect(() => {
    if (listed) rows.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [stepRunId, listed]);

  // The open item is always named in the address, so that a change to the list never swaps it for another.
  const top = !stepRunId && matchMedia(twoPanes).matches ? ids[0] : undefined;
  const onward = next ?? ids.find((id) => id !== stepRunId);

  return (
    <div className={(stepRunId ?? top) ? "inbox with-item" : "inbox"}>
      {top && <Navigate to={pathOf(top)} replace />}
      <div className="inbox-list">
        <header className="row between">
          <h1>Inbox</h1>
          {note && <span className="muted">{note}</span>}
        </header>
        <nav className="tabs" aria-label="Inbox">
          <NavLink to="/inbox">Waiting</NavLink>
          <NavLink to="/decided">Decided</NavLink>
        </nav>
        {children}
        {!list && <Pending error={error} />}
        <ul ref={rows} aria-label={label}>
          {list?.entries.map(({ id, stepRunId, summary }) => (
            <li key={id}>
              <NavLink to={pathOf(stepRunId)}>{summary}</NavLink>
            </li>
          ))}
        </ul>
        {canGrow && (
          <div className="pager">
            <Link className="button" to={{ search: query(true) }} replace>
              Show more
            </Link>
          </div>
        )}
        {list && !canGrow && <Pager page={list.page} />}
      </div>
      {stepRunId && (
        <ItemPane key={stepRunId} id={stepRunId} back={path + query(false)} next={onward && pathOf(onward)} />
      )}
    </div>
  );
}
