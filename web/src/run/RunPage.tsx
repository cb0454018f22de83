import { useParams, useSearchParams } from "react-router";
import {
  RetryStartedDocument,
  RunChangedDocument,
  RunDocument,
  SlotHoldersDocument,
  type RunDetailFragment,
} from "../api/generated";
import { useChanges, useLiveQuery } from "../api/hooks";
import { usePolledChanges } from "../api/usePolledChanges";
import { Text } from "../content/Text";
import { ValueCard } from "../content/ValueCard";
import { StepGraph, type GraphNode } from "../graph/StepGraph";
import { isOpen } from "../review/round";
import { Notice } from "../ui/Notice";
import { Missing, Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { sentence } from "../ui/words";
import { ErasedNotice } from "./ErasedNotice";
import { RunHeader } from "./RunHeader";
import { StepPanel } from "./StepPanel";
import { Timeline } from "./Timeline";
import { Waits } from "./Waits";

export function RunPage() {
  const { runId = "" } = useParams();
  return <LiveRun key={runId} id={runId} />;
}

function LiveRun({ id }: { id: string }) {
  const { data, error } = useLiveQuery(RunDocument, { id });
  const run = data?.run;
  useChanges(RunChangedDocument, run && !run.endedAt ? { runId: id } : null);
  // A slot can pass from one holder to the next with no event in the run that waits for it.
  usePolledChanges(SlotHoldersDocument, run?.waitingOn.some(({ reason }) => reason === "CONCURRENCY") ? { id } : null);
  // An ended run has no more events, so its retry is looked for among the workflow's new runs.
  const retriable = run?.endedAt && run.status !== "SUCCEEDED" && !run.retriedAs;
  useChanges(
    RetryStartedDocument,
    retriable ? { workflowId: run.workflow.id, issueId: run.issueId } : null,
    ({ runsChanged }) => runsChanged.retryOf?.id === run?.id,
  );
  return (
    <div className="page stack">
      {!data && <Pending error={error} />}
      {run === null && <Missing what="run" list="/runs" />}
      {/* An erasure rewrites events, which are otherwise read only once. */}
      {run && <Run key={run.redactedAt} run={run} />}
    </div>
  );
}

function Run({ run }: { run: RunDetailFragment }) {
  const [params, setParams] = useSearchParams();
  const select = (step: string, round?: number) =>
    setParams(round ? { step, round: String(round) } : { step }, { replace: true });

  const latest = new Map(run.steps.map((step) => [step.stepId, step]));
  const stepId = (latest.get(params.get("step") ?? "") ?? mostTelling(run, [...latest.values()]))?.stepId;
  const rounds = run.steps.filter((step) => step.stepId === stepId);
  const shown = rounds.find(({ round }) => String(round) === params.get("round")) ?? rounds.at(-1);

  const nodes = run.revision.steps.map((definition): GraphNode => {
    const step = latest.get(definition.stepId);
    return { definition, state: step && { ...step, status: isStuck(run, step.id) ? "STUCK" : step.status } };
  });

  return (
    <>
      <RunHeader run={run} />

      <ErasedNotice at={run.redactedAt} />
      {run.outcome && !run.endedAt && (
        <Notice tone="info">
          Outcome: <Status of={run.outcome} /> The run ends once its finally steps have.
        </Notice>
      )}
      {run.errorMessage && (
        <Notice tone={run.outcome === "FAILED" ? "bad" : "neutral"}>
          <Text>{sentence(run.errorMessage)}</Text>
        </Notice>
      )}
      {run.waitingOn.length > 0 && <Waits run={run} />}

      <div className="card">
        <StepGraph nodes={nodes} selected={stepId} onSelect={select} />
      </div>

      <div id="step" className="columns">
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
          {run.exactResult && <ValueCard title="Result" value={run.exactResult} />}
          {run.exactInput && <ValueCard title="Input" value={run.exactInput} />}
          <Timeline runId={run.id} version={run.version} />
        </div>
      </div>
    </>
  );
}

function isStuck(run: RunDetailFragment, stepRunId: string): boolean {
  return run.waitingOn.some((wait) => wait.stuck && wait.stepRun?.id === stepRunId);
}

/** The step to show until one is chosen: where the run failed, is stuck, is now, or got to. */
function mostTelling(run: RunDetailFragment, steps: RunDetailFragment["steps"]) {
  return (
    steps.find(({ status }) => status === "FAILED" && run.outcome === "FAILED") ??
    steps.find(({ id }) => isStuck(run, id)) ??
    steps.find(({ status }) => isOpen(status)) ??
    steps.find(({ id }) => run.waitingOn.some(({ stepRun }) => stepRun?.id === id)) ??
    steps.findLast(({ status }) => status === "SUCCEEDED" || status === "CANCELED") ??
    steps[0]
  );
}
