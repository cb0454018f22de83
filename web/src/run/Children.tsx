import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { ChildrenDocument, type ChildCountsFragment, type ChildFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { usePolledChanges } from "../api/usePolledChanges";
import { Text } from "../content/Text";
import { ChildMeter } from "../graph/ChildMeter";
import { Card } from "../ui/Card";
import { Pending } from "../ui/states";
import { Status, statusOfRun } from "../ui/Status";
import { count, duration, tally } from "../ui/words";

const pageSize = 20;

/** The runs that one round of a workflow step has started, in the order of their items. */
export function Children({ stepRunId, counts }: { stepRunId: string; counts: ChildCountsFragment }) {
  const [cursors, setCursors] = useState<string[]>([]);
  const variables = { stepRunId, first: pageSize, after: cursors.at(-1) };
  const { data, error } = useLiveQuery(ChildrenDocument, variables);
  const page = data?.stepRun?.children;
  // The parent hears only of a child's end, and of nothing once it has ended itself.
  usePolledChanges(ChildrenDocument, page?.nodes.some(({ endedAt }) => !endedAt) ? variables : null);
  const next = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;

  return (
    <Card title="Child runs" level={3} note={count(counts.total, "item")} flush>
      <div className="padded stack tight">
        {counts.total > 0 && <ChildMeter counts={counts} />}
        <p className="muted">{summary(counts)}</p>
      </div>
      {!data && <Pending error={error} />}
      <ul className="rows child-runs">
        {page?.nodes.map((child) => (
          <Child key={child.id} child={child} />
        ))}
      </ul>
      {(next ?? cursors.length > 0) && (
        <nav className="pager" aria-label="Pages of child runs">
          {cursors.length > 0 && (
            <button className="button" onClick={() => setCursors(cursors.slice(0, -1))}>
              <ChevronLeft /> Previous
            </button>
          )}
          <span className="muted small">Page {cursors.length + 1}</span>
          {next && (
            <button className="button" onClick={() => setCursors([...cursors, next])}>
              Next <ChevronRight />
            </button>
          )}
        </nav>
      )}
    </Card>
  );
}

function summary({ total, succeeded, failed, running }: ChildCountsFragment): string {
  const parts = {
    succeeded,
    "failed or canceled": failed,
    running,
    "not started": total - succeeded - failed - running,
  };
  return tally(parts) || "The list was empty.";
}

function Child({ child }: { child: ChildFragment }) {
  const { waitingOn, errorMessage, startedAt, endedAt } = child;
  const news = (waitingOn.find(({ stuck }) => stuck) ?? waitingOn[0])?.message ?? errorMessage;
  return (
    <li>
      <div className="row-main">
        <Link className="row-link truncate" to={`/runs/${child.id}`}>
          <Text>{child.title}</Text>
        </Link>
        {news && (
          <span className="muted small truncate">
            <Text>{news}</Text>
          </span>
        )}
      </div>
      <span className="muted small">{startedAt && endedAt && duration(startedAt, endedAt)}</span>
      <Status of={statusOfRun(child)} />
    </li>
  );
}
