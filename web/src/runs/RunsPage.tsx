import { Activity } from "lucide-react";
import { Link, Navigate, useLocation } from "react-router";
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
import { AppliedFilters, MoreFilters, useMoreFilters } from "./MoreFilters";
import { RunList } from "./RunList";
import { SelectionBar } from "./SelectionBar";
import { useSelection } from "./useSelection";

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

const relations = { started: "Started by", seated: "With a seat for" };

/** The `whose` filter, such as `started-ana`. It names its member, so a shared address shows everyone the same runs. */
function whoseOf(value = "") {
  const [, relation, handle] = /^(started|seated)-(.+)$/.exec(value) ?? [];
  return handle ? { relation: relation as keyof typeof relations, handle } : undefined;
}

export function RunsPage() {
  const { member } = useViewer();
  const params = new URLSearchParams(useLocation().search);
  const mine = params.get("mine");
  if (mine === null) return <Runs />;
  // A bookmark may say `mine`, which means whoever opens it.
  params.delete("mine");
  params.set("whose", `${mine}-${member.handle}`);
  return <Navigate to={{ search: params.toString() }} replace />;
}

function Runs() {
  const { member, can } = useViewer();
  const more = useMoreFilters();
  const filters = useFilters();
  const filtered = useLocation().search !== "";
  const status =
    filters.oneOf(
      "status",
      tabs.map(([tab]) => tab),
    ) ?? "all";
  const scope = { workflowId: filters.get("workflow"), issueId: filters.get("issue") };
  const whose = whoseOf(filters.get("whose"));
  const someoneElse =
    whose && whose.handle !== member.handle
      ? [[`${whose.relation}-${whose.handle}`, `${relations[whose.relation]} ${whose.handle}`] as const]
      : [];
  const byTab = byStatus({
    ...scope,
    ...more,
    search: filters.get("search"),
    createdById: whose?.relation === "started" ? whose.handle : undefined,
    participantId: whose?.relation === "seated" ? whose.handle : undefined,
  });

  const order = filters.get("order") === "oldest" ? "OLDEST_FIRST" : "NEWEST_FIRST";
  const { data, error } = useLiveQuery(RunsDocument, { filter: byTab[status], order, after: filters.get("after") });
  const counts = useLiveQuery(RunCountsDocument, byTab).data;
  const workflows = useLiveQuery(WorkflowNamesDocument, {}).data?.workflows.nodes ?? [];
  useChanges(RunsChangedDocument, scope);
  const selection = useSelection(byTab[status], data?.runs.nodes ?? []);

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
      <div className="filters run-filters">
        <SearchFilter name="search" label="Search titles, issues and labels" />
        <SearchFilter name="issue" label="Exact issue ID" />
        <SelectFilter
          name="workflow"
          label="Workflow"
          clears={["step", "revision"]}
          options={[["", "All workflows"], ...workflows.map(({ key, name }) => [key, name] as const)]}
        />
        <SelectFilter
          name="whose"
          label="Whose"
          options={[
            ["", "Everyone’s"],
            [`started-${member.handle}`, "Started by me"],
            [`seated-${member.handle}`, "Where I have a seat"],
            ...someoneElse,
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
        <MoreFilters />
      </div>
      <AppliedFilters />
      {!data && <Pending error={error} />}
      {data && data.runs.nodes.length > 0 && (
        <RunList runs={data.runs.nodes} selection={can("MEMBER") ? selection : undefined} />
      )}
      {data?.runs.nodes.length === 0 &&
        (filtered ? (
          <Empty title="No run matches" action={<Link to="/runs">Clear the filters</Link>} />
        ) : (
          <Empty icon={Activity} title="No runs yet" action={<Link to="/workflows">Choose a workflow to start</Link>} />
        ))}
      {data && <Pager page={data.runs.pageInfo} />}
      {selection.runs.length > 0 && <SelectionBar selection={selection} matching={counts?.[status].totalCount ?? 0} />}
    </div>
  );
}
