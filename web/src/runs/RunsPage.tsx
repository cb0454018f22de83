import { Activity } from "lucide-react";
import { Link, useLocation } from "react-router";
import {
  RunCountsDocument,
  RunsChangedDocument,
  RunsDocument,
  WorkflowNamesDocument,
  type RunFilter,
} from "../api/generated";
import { useChanges, useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Pager, SearchFilter, SelectFilter, useFilters } from "../ui/filters";
import { PageHeader } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { RunList } from "./RunList";

const tabs = [
  ["all", "All"],
  ["running", "Running"],
  ["stuck", "Stuck"],
  ["pending", "On hold"],
  ["succeeded", "Succeeded"],
  ["failed", "Failed"],
  ["canceled", "Canceled"],
] as const;

function byStatus(base: RunFilter) {
  return {
    all: base,
    running: { ...base, status: ["RUNNING"] },
    stuck: { ...base, stuck: true },
    pending: { ...base, status: ["PENDING"] },
    succeeded: { ...base, status: ["SUCCEEDED"] },
    failed: { ...base, status: ["FAILED"] },
    canceled: { ...base, status: ["CANCELED"] },
  } satisfies Record<string, RunFilter>;
}

export function RunsPage() {
  const { member } = useViewer();
  const filters = useFilters();
  const filtered = useLocation().search !== "";
  const status =
    filters.oneOf(
      "status",
      tabs.map(([tab]) => tab),
    ) ?? "all";
  const scope = { workflowId: filters.get("workflow"), issueId: filters.get("issue") };
  const byTab = byStatus({
    ...scope,
    createdById: filters.get("mine") === "started" ? member.id : undefined,
    participantId: filters.get("mine") === "seated" ? member.id : undefined,
  });

  const order = filters.get("order") === "oldest" ? "OLDEST_FIRST" : "NEWEST_FIRST";
  const { data, error } = useLiveQuery(RunsDocument, { filter: byTab[status], order, after: filters.get("after") });
  const counts = useLiveQuery(RunCountsDocument, byTab).data;
  const workflows = useLiveQuery(WorkflowNamesDocument, {}).data?.workflows.nodes ?? [];
  useChanges(RunsChangedDocument, scope);

  return (
    <div className="page stack">
      <PageHeader title="Runs" />
      <div className="counts" role="group" aria-label="Status">
        {tabs.map(([tab, name]) => (
          <button
            key={tab}
            aria-pressed={tab === status}
            className={tab === "stuck" && counts?.stuck.totalCount ? "alarm" : undefined}
            onClick={() => filters.set({ status: tab === "all" ? undefined : tab })}
          >
            <span>{name}</span> <strong>{counts?.[tab].totalCount.toLocaleString("en") ?? "–"}</strong>
          </button>
        ))}
      </div>
      <div className="filters">
        <SearchFilter name="issue" label="Exact issue ID" />
        <SelectFilter
          name="workflow"
          label="Workflow"
          options={[["", "All workflows"], ...workflows.map(({ key, name }) => [key, name] as const)]}
        />
        <SelectFilter
          name="mine"
          label="Whose"
          options={[
            ["", "Everyone’s"],
            ["started", "Started by me"],
            ["seated", "Where I have a seat"],
          ]}
        />
        <SelectFilter
          name="order"
          label="Order"
          options={[
            ["", "Newest first"],
            ["oldest", "Oldest first"],
          ]}
        />
      </div>
      {!data && <Pending error={error} />}
      {data && data.runs.nodes.length > 0 && <RunList runs={data.runs.nodes} />}
      {data?.runs.nodes.length === 0 &&
        (filtered ? (
          <Empty title="No run matches" action={<Link to="/runs">Clear the filters</Link>} />
        ) : (
          <Empty icon={Activity} title="No runs yet" action={<Link to="/workflows">Choose a workflow to start</Link>} />
        ))}
      {data && <Pager page={data.runs.pageInfo} />}
    </div>
  );
}
