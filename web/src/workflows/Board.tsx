import { Link } from "react-router";
import {
  OpenStepsDocument,
  RunsAtStepDocument,
  RunsChangedDocument,
  type RunsAtStepQuery,
  type WorkflowDetailFragment,
} from "../api/generated";
import { useChanges, useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";

/** A workflow's runs in flight, with a column for each step. A run stands in the column of each step that is open in it. */
export function Board({ workflow }: { workflow: WorkflowDetailFragment }) {
  const scope = { workflowId: workflow.id };
  const { data, error } = useLiveQuery(OpenStepsDocument, scope);
  useChanges(RunsChangedDocument, scope);
  if (!data?.workflow) return <Pending error={error} />;
  return (
    <div className="board">
      {data.workflow.openSteps.map(({ stepId, count }) => (
        <Column key={stepId} workflow={workflow} stepId={stepId} count={count} />
      ))}
    </div>
  );
}

function Column({ workflow, stepId, count }: { workflow: WorkflowDetailFragment; stepId: string; count: number }) {
  const { data, error } = useLiveQuery(RunsAtStepDocument, count > 0 ? { workflowId: workflow.id, stepId } : null);
  const runs = data?.runs.nodes ?? [];
  const list = new URLSearchParams({ workflow: workflow.key, step: stepId, order: "oldest" });
  return (
    <section className="board-column" role="group" aria-label={stepId}>
      <h2>
        <Link to={`/runs?${list.toString()}`}>
          <span className="truncate">{stepId}</span> <span className="muted">{count.toLocaleString("en")}</span>
        </Link>
      </h2>
      {count > 0 && !data && <Pending error={error} />}
      <ul className="card rows">
        {runs.map((run) => (
          <Entry key={run.id} run={run} stepId={stepId} />
        ))}
      </ul>
      {data && count > runs.length && (
        <Link className="small" to={`/runs?${list.toString()}`}>
          {(count - runs.length).toLocaleString("en")} more
        </Link>
      )}
    </section>
  );
}

function Entry({
  run: { id, title, step },
  stepId,
}: {
  run: RunsAtStepQuery["runs"]["nodes"][number];
  stepId: string;
}) {
  const wait = step?.waitingOn;
  return (
    <li className="row-main">
      <Link className="row-link truncate" to={`/runs/${id}?step=${encodeURIComponent(stepId)}`}>
        <Text>{title}</Text>
      </Link>
      {step && (
        <span className="row muted small">
          <Status of={wait?.stuck ? "STUCK" : step.status} />
          {step.round > 1 && <span>round {step.round}</span>}
          {wait && <Time at={wait.since} />}
        </span>
      )}
    </li>
  );
}
