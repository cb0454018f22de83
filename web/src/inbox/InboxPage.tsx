import { Inbox, PencilLine, Stamp } from "lucide-react";
import { Navigate, NavLink, useLocation, useNavigate, useParams } from "react-router";
import { InboxDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Pager, useFilters } from "../ui/filters";
import { useTitle } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { Deadline, Time } from "../ui/Time";
import { useShortcuts } from "../ui/useShortcuts";
import { ItemPane } from "./ItemPane";

/** The same width as in inbox.css. */
const twoPanes = "(min-width: 1000px)";

export function InboxPage() {
  useTitle("Inbox");
  const { stepRunId } = useParams();
  const { search } = useLocation();
  const navigate = useNavigate();
  const after = useFilters().get("after");
  const { data, error } = useLiveQuery(InboxDocument, { after });
  const inbox = data?.viewer.inbox;

  const ids = [...new Set(inbox?.nodes.map((item) => item.stepRun.id))];
  const at = ids.indexOf(stepRunId ?? "");
  const pathOf = (id: string) => `/inbox/${id}${search}`;
  const open = (id: string | undefined) => (id === undefined ? undefined : () => void navigate(pathOf(id)));
  useShortcuts({ j: open(ids[at + 1]), k: open(ids[at - 1]) });

  // The open item is always named in the address, so that a change to the list never swaps it for another.
  const first = !stepRunId && matchMedia(twoPanes).matches ? ids[0] : undefined;
  const next = ids[at + 1] ?? ids.find((id) => id !== stepRunId);

  return (
    <div className={(stepRunId ?? first) ? "inbox with-item" : "inbox"}>
      {first && <Navigate to={pathOf(first)} replace />}
      <div className="inbox-list">
        <header className="row between">
          <h1>Inbox</h1>
          {inbox && inbox.totalCount > 0 && <span className="muted">{inbox.totalCount} waiting</span>}
        </header>
        {!inbox && <Pending error={error} />}
        {inbox?.totalCount === 0 && (
          <Empty icon={Inbox} title="Nothing waits for you">
            Reviews and tasks appear here as soon as they need you.
          </Empty>
        )}
        <ul aria-label="Waiting for you">
          {inbox?.nodes.map(({ id, kind, since, dueAt, stepRun }) => (
            <li key={id}>
              <NavLink to={pathOf(stepRun.id)}>
                <strong className="truncate">{stepRun.run.title}</strong>
                <span className="muted truncate">{stepRun.prompt || stepRun.stepId}</span>
                <span className="row small muted">
                  <span className="row snug">
                    {kind === "DECIDE" ? <Stamp /> : <PencilLine />}
                    {stepRun.round > 1 ? `Round ${stepRun.round}` : kind === "DECIDE" ? "Review" : "Task"}
                  </span>
                  <span className="grow" />
                  {dueAt ? <Deadline at={dueAt} /> : <Time at={since} />}
                </span>
              </NavLink>
            </li>
          ))}
        </ul>
        {inbox && <Pager page={inbox.pageInfo} />}
      </div>
      {stepRunId && <ItemPane key={stepRunId} id={stepRunId} next={next && pathOf(next)} />}
    </div>
  );
}
