import { Link } from "react-router";
import type { RunDetailFragment } from "../api/generated";
import { Text } from "../content/Text";
import { Labels } from "../runs/Labels";
import { PageHeader } from "../ui/PageHeader";
import { Status, statusOfRun } from "../ui/Status";
import { exactTime, Time } from "../ui/Time";
import { duration, label } from "../ui/words";
import { RunActions } from "./RunActions";
import { RunUsage } from "./Usage";

/** What the run is, where it came from, and what the viewer can do with it. */
export function RunHeader({ run }: { run: RunDetailFragment }) {
  const { parent } = run;
  const badges = (
    <>
      <Status of={statusOfRun(run)} />
      {run.priority !== "NORMAL" && <span className="badge neutral">{label(run.priority)} priority</span>}
    </>
  );
  return (
    <PageHeader title={run.title} back={["/runs", "Runs"]} badges={badges} actions={<RunActions run={run} />}>
      <Link to={`/workflows/${encodeURIComponent(run.workflow.key)}/revisions?number=${run.revision.number}`}>
        <Text>{run.workflow.name}</Text>, revision {run.revision.number}
      </Link>
      {run.issueId && (
        <Link to={`/runs?issue=${encodeURIComponent(run.issueId)}`}>
          <Text>{run.issueId}</Text>
        </Link>
      )}
      {parent && (
        <Link to={`/runs/${parent.run.id}?step=${encodeURIComponent(parent.stepId)}&round=${parent.round}`}>
          Child of <Text>{parent.run.title}</Text>
        </Link>
      )}
      <span>
        Started by <Text>{run.createdBy.name}</Text> <Time at={run.createdAt} />
      </span>
      {run.trigger && (
        <Link to={`/workflows/${encodeURIComponent(run.workflow.key)}/triggers`}>
          Trigger {run.trigger}
          {run.scheduledAt && `, for ${exactTime(run.scheduledAt)}`}
        </Link>
      )}
      {run.startedAt && run.endedAt && <span>Took {duration(run.startedAt, run.endedAt)}</span>}
      <RunUsage run={run} />
      {run.retryOf && <Link to={`/runs/${run.retryOf.id}`}>Retries an earlier run</Link>}
      <Labels labels={run.labels} />
    </PageHeader>
  );
}
