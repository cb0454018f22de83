import { Link, NavLink, useParams } from "react-router";
import {
  UpdateWorkflowDocument,
  WorkflowDocument,
  type WorkflowDetailFragment,
  type WorkflowStatus,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { DialogButton } from "../ui/Dialog";
import { PageHeader } from "../ui/PageHeader";
import { Missing, Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";
import { label } from "../ui/words";
import { AccessCard } from "./AccessCard";
import { Board } from "./Board";
import { EditWorkflow } from "./EditWorkflow";
import { Revisions } from "./Revisions";
import { SavedDefinition } from "./SavedDefinition";
import { StartRun } from "./StartRun";
import { Triggers } from "./Triggers";

export function WorkflowPage() {
  const { key = "" } = useParams();
  return <LoadedWorkflow key={key} id={key} />;
}

function LoadedWorkflow({ id }: { id: string }) {
  const { data, error } = useLiveQuery(WorkflowDocument, { id });
  return (
    <div className="page stack">
      {!data && <Pending error={error} />}
      {data?.workflow === null && <Missing what="workflow" list="/workflows" />}
      {data?.workflow && <Workflow workflow={data.workflow} />}
    </div>
  );
}

const tabs = [
  ["board", Board],
  ["triggers", Triggers],
  ["revisions", Revisions],
  ["access", AccessCard],
] as const;

function Workflow({ workflow }: { workflow: WorkflowDetailFragment }) {
  const { member } = useViewer();
  const { tab } = useParams();
  const key = encodeURIComponent(workflow.key);
  const Definition = member.guest ? SavedDefinition : EditWorkflow;
  const Tab = tabs.find(([path]) => path === tab)?.[1] ?? Definition;
  const actions = (
    <>
      {workflow.viewerCanEdit &&
        moves[workflow.status].map((status) => <StatusButton key={status} workflow={workflow} status={status} />)}
      {workflow.viewerCanStart && <StartRun workflow={workflow} />}
    </>
  );
  return (
    <>
      <PageHeader
        title={workflow.name}
        back={["/workflows", "Workflows"]}
        badges={<Status of={workflow.status} />}
        actions={actions}
      >
        <code>{workflow.key}</code>
        <span>
          Revision {workflow.revisionNumber}, by <Text>{workflow.currentRevision.createdBy.name}</Text>{" "}
          <Time at={workflow.updatedAt} />
        </span>
      </PageHeader>
      <nav className="tabs" aria-label="Workflow">
        <NavLink to={`/workflows/${key}`} end>
          Definition
        </NavLink>
        {tabs.map(([path]) => (
          <NavLink key={path} to={`/workflows/${key}/${path}`}>
            {label(path)}
          </NavLink>
        ))}
        <Link to={`/runs?workflow=${key}`}>Runs</Link>
      </nav>
      <Tab workflow={workflow} />
    </>
  );
}

const moves: Record<WorkflowStatus, WorkflowStatus[]> = {
  DRAFT: ["ARCHIVED", "PUBLISHED"],
  PUBLISHED: ["ARCHIVED", "DRAFT"],
  ARCHIVED: ["DRAFT"],
};

const consequences: Record<WorkflowStatus, string> = {
  PUBLISHED: "Members can then start runs from the saved definition.",
  DRAFT: "No new run can start from a draft. Runs in flight go on.",
  ARCHIVED: "It leaves the list and starts no new run. Runs in flight go on.",
};

function StatusButton({ workflow, status }: { workflow: WorkflowDetailFragment; status: WorkflowStatus }) {
  const mutate = useMutate();
  const back = workflow.status === "ARCHIVED" ? "Unarchive" : "Unpublish";
  const verb = { PUBLISHED: "Publish", ARCHIVED: "Archive", DRAFT: back }[status];
  const input = { workflowId: workflow.id, expectedRevision: workflow.revisionNumber, status };
  return (
    <DialogButton
      look={status === "PUBLISHED" ? "primary" : "quiet"}
      button={verb}
      title={`${verb} ${workflow.name}?`}
      submit={verb}
      onSubmit={() => mutate(UpdateWorkflowDocument, { input })}
    >
      <p>{consequences[status]}</p>
    </DialogButton>
  );
}
