import { Link, useParams, useSearchParams } from "react-router";
import { RunChangedDocument, RunDocument, type RunDetailFragment } from "../api/generated";
import { useChanges, useLiveQuery } from "../api/hooks";
import { ValueCard } from "../content/ValueCard";
import { StepGraph, type GraphNode } from "../graph/StepGraph";
import { isOpen } from "../review/round";
import { Notice } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { Missing, Pending } from "../ui/states";
import { Status, statusOfRun } from "../ui/Status";
import { Time } from "../ui/Time";
import { duration, sentence } from "../ui/words";
import { RunActions } from "./RunActions";
import { StepPanel } from "./StepPanel";
import { Timeline } from "./Timeline";

export function RunPage() {
  const { runId = "" } = useParams();
  return <LiveRun key={runId} id={runId} />;
}

function LiveRun({ id }: { id: string }) {
  const { data, error } = useLiveQuery(RunDocument, { id });
  useChanges(RunChangedDocument, data?.run && !data.run.endedAt ? { runId: id } : null);
  return (
    <div className="page stack">
      {!data && <Pending error={error} />}
      {data?.run === null && <Missing what="run" list="/runs" />}
      {data?.run && <Run run={data.run} />}
    </div>
  );
}

function Run({ run }: { run: RunDetailFragment }) {
  const [params, setParams] = useSearchParams();
  const select = (step: string, round?: number) =>
    setParams(round ? { step, round: String(round) } : { step }, { replace: true });

  const latest = new Map(run.steps.map((step) => [step.stepId, step]));
  const stepId = (latest.get(params.get("step") ?? "") ?? mostTelling([...latest.values()]))?.stepId;
  const rounds = run.steps.filter((step) => step.stepId === stepId);
  const shown = rounds.find(({ round }) => String(round) === params.get("round")) ?? rounds.at(-1);

  const nodes = run.revision.steps.map((definition): GraphNode => {
    const step = latest.get(definition.stepId);
    const stuck = run.waitingOn.some((wait) => wait.stuck && wait.stepRun?.id === step?.id);
    return { definition, state: step && { status: stuck ? "STUCK" : step.status, round: step.round } };
  });

  return (
    <>
      <PageHeader
        title={run.title}
        back={["/runs", "Runs"]}
        badges={<Status of={statusOfRun(run)} />}
        actions={<RunActions run={run} />}
      >
        <Link to={`/workflows/${encodeURIComponent(run.workflow.key)}/revisions?number=${run.revision.number}`}>
          {run.workflow.name}, revision {run.revision.number}
        </Link>
        {run.issueId && <Link to={`/runs?issue=${encodeURIComponent(run.issueId)}`}>{run.issueId}</Link>}
        <span>
          Started by {run.createdBy.name} <Time at={run.createdAt} />
        </span>
        {run.startedAt && run.endedAt && <span>Took {duration(run.startedAt, run.endedAt)}</span>}
        {run.retryOf && <Link to={`/runs/${run.retryOf.id}`}>Retries an earlier run</Link>}
      </PageHeader>

      {run.errorMessage && (
        <Notice tone={run.status === "FAILED" ? "bad" : "neutral"}>{sentence(run.errorMessage)}</Notice>
      )}
      {run.waitingOn.length > 0 && <Waits run={run} />}

      <div className="card">
        <StepGraph nodes={nodes} selected={stepId} onSelect={select} />
      </div>

      <div className="columns">
        {shown && (
          <StepPanel
            key={shown.id}
            run={run}
            step={shown}
            rounds={rounds.map(({ round }) => round)}
            onRound={(round) => select(shown.stepId, round)}
          />
        )}
        <div className="stack">
          <h2 className="section-title">The run</h2>
          {run.resultText !== null && run.status === "SUCCEEDED" && <ValueCard title="Result" text={run.resultText} />}
          {run.inputText !== null && <ValueCard title="Input" text={run.inputText} />}
          <Timeline runId={run.id} version={run.version} />
        </div>
      </div>
    </>
  );
}

/** The step to show until one is chosen: where the run failed, is now, or got to. */
function mostTelling(steps: RunDetailFragment["steps"]) {
  return (
    steps.find(({ status }) => status === "FAILED") ??
    steps.find(({ status }) => isOpen(status)) ??
    steps.findLast(({ status }) => status === "SUCCEEDED" || status === "CANCELED") ??
    steps[0]
  );
}

const mostWaits = 4;

function Waits({ run }: { run: RunDetailFragment }) {
  const waits = run.waitingOn.toSorted((a, b) => Number(b.stuck) - Number(a.stuck));
  return (
    <Notice tone={run.stuck ? "bad" : "info"}>
      {waits.slice(0, mostWaits).map((wait) => (
        <p key={wait.stepRun?.id ?? "run"}>
          {sentence(wait.message)}{" "}
          <span className="muted small">
            Waiting began <Time at={wait.since} />.
          </span>
        </p>
      ))}
      {waits.length > mostWaits && <p>And {waits.length - mostWaits} more.</p>}
    </Notice>
  );
}
