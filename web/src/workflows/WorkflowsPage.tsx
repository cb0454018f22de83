import { Plus, Workflow } from "lucide-react";
import { Link, useLocation } from "react-router";
import { WorkflowsDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { Pager, SearchFilter, SelectFilter, useFilters } from "../ui/filters";
import { Notice } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";
import { count } from "../ui/words";

export function WorkflowsPage() {
  const { can } = useViewer();
  const filters = useFilters();
  const filtered = useLocation().search !== "";
  const status = filters.oneOf("status", ["PUBLISHED", "DRAFT", "ARCHIVED"]);
  const search = filters.get("search");
  const { data, error } = useLiveQuery(WorkflowsDocument, {
    status: status ? [status] : ["PUBLISHED", "DRAFT"],
    search,
    after: filters.get("after"),
    countArchived: search !== undefined && status !== "ARCHIVED",
  });
  const archived = data?.archived?.totalCount ?? 0;
  const create = can("EDITOR") && (
    <Link className="button primary" to="/new-workflow">
      <Plus /> New workflow
    </Link>
  );

  return (
    <div className="page stack">
      <PageHeader title="Workflows" actions={create} />
      <div className="filters">
        <SearchFilter name="search" label="Search workflows" />
        <SelectFilter
          name="status"
          label="Status"
          options={[
            ["", "All but archived"],
            ["published", "Published"],
            ["draft", "Drafts"],
            ["archived", "Archived"],
          ]}
        />
      </div>
      {archived > 0 && (
        <Notice
          tone="neutral"
          action={
            <button className="button" onClick={() => filters.set({ status: "archived" })}>
              Show archived
            </button>
          }
        >
          This search {data?.workflows.nodes.length === 0 ? "" : "also "}matches {count(archived, "archived workflow")}.
        </Notice>
      )}
      {!data && <Pending error={error} />}
      {data?.workflows.nodes.length === 0 &&
        (filtered ? (
          <Empty title="No workflow matches" action={<Link to="/workflows">Clear the filters</Link>} />
        ) : (
          <Empty icon={Workflow} title="No workflows yet">
            A workflow says which agents do the work, and which people sign it off.
          </Empty>
        ))}
      <ul className="card rows" aria-label="Workflows">
        {data?.workflows.nodes.map((workflow) => (
          <li key={workflow.id} className="workflow-row">
            <div className="row-main">
              <Link className="row-link truncate" to={`/workflows/${encodeURIComponent(workflow.key)}`}>
                <Text>{workflow.name}</Text>
              </Link>
              <span className="muted small truncate">
                <Text>{workflow.description || workflow.key}</Text>
              </span>
            </div>
            <span className="row-status">
              <Status of={workflow.status} />
            </span>
            <span className="row-when muted small">
              Revision {workflow.revisionNumber}, <Time at={workflow.updatedAt} />
            </span>
          </li>
        ))}
      </ul>
      {data && <Pager page={data.workflows.pageInfo} />}
    </div>
  );
}
