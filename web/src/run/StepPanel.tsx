import { useId } from "react";
import { Link } from "react-router";
import { StepDocument, type RunDetailFragment, type StepDetailFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { ReceiptCard } from "../audit/ReceiptCard";
import { Text } from "../content/Text";
import { ValueCard } from "../content/ValueCard";
import { InstructionsUsed } from "../members/Instructions";
import { Questions } from "../questions/Questions";
import { Context } from "../review/Context";
import { HiddenNotice } from "../review/HiddenNotice";
import { QuorumCard } from "../review/QuorumCard";
import { isOpen } from "../review/round";
import { Member } from "../ui/Member";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { Deadline, Time } from "../ui/Time";
import { duration, label } from "../ui/words";
import { Attempts } from "./Attempts";
import { Children } from "./Children";
import { Seats } from "./Seats";
import { StepActions } from "./StepActions";

interface Props {
  run: RunDetailFragment;
  step: RunDetailFragment["steps"][number];
  rounds: number[];
  onRound: (round: number) => void;
}

export function StepPanel({ run, step, rounds, onRound }: Props) {
  const id = useId();
  const { data, error } = useLiveQuery(StepDocument, { id: step.id });
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="row section-title">
        <h2 id={id}>{step.stepId}</h2>
        <Status of={step.status} />
        <span className="grow" />
        {rounds.length > 1 && (
          <select aria-label="Round" value={step.round} onChange={(event) => onRound(Number(event.target.value))}>
            {rounds.map((round) => (
              <option key={round} value={round}>
                Round {round} of {rounds.length}
              </option>
            ))}
          </select>
        )}
      </div>
      {data?.stepRun ? (
        <Step run={run} step={data.stepRun} onStay={() => onRound(step.round)} />
      ) : (
        <Pending error={error} />
      )}
    </section>
  );
}

function Step({ run, step, onStay }: { run: RunDetailFragment; step: StepDetailFragment; onStay: () => void }) {
  const { when, final, undoes, workflowKey } = run.revision.steps.find(({ stepId }) => stepId === step.stepId) ?? {};
  const children = run.steps.find(({ id }) => id === step.id)?.childProgress;
  const review = step.type === "REVIEW";
  const doer = step.completedBy ?? step.runner;
  return (
    <>
      <div className="card padded stack tight">
        {step.prompt && (
          <p className="prompt">
            <Text>{step.prompt}</Text>
          </p>
        )}
        <p className="facts">
          <span>{label(step.type)}</span>
          {workflowKey && <Link to={`/workflows/${encodeURIComponent(workflowKey)}`}>{workflowKey}</Link>}
          {doer && !review && <Member member={doer} />}
          {final && <span>{undoes ? `Undoes ${undoes} if the run does not succeed` : "Under finally"}</span>}
          {when && (
            <span>
              Only when{" "}
              <code>
                <Text>{when}</Text>
              </code>
            </span>
          )}
          {step.startedAt && step.endedAt && <span>Took {duration(step.startedAt, step.endedAt)}</span>}
          {step.deadlineAt &&
            isOpen(step.status) &&
            (step.type === "DELAY" ? (
              <span>
                Ends <Time at={step.deadlineAt} />
              </span>
            ) : (
              <Deadline at={step.deadlineAt} exact />
            ))}
          {step.reusedFrom && <Link to={`/runs/${step.reusedFrom.run.id}`}>Carried over from an earlier run</Link>}
        </p>
        {review && isOpen(step.status) && <HiddenNotice round={step} title={run.title} />}
        {step.agentRevision && <InstructionsUsed revision={step.agentRevision} />}
        <StepActions run={run} step={step} />
      </div>
      {step.errorMessage && !run.errorMessage?.includes(step.errorMessage) && (
        <Notice tone="neutral">
          <Text>{step.errorMessage}</Text>
        </Notice>
      )}
      {children && <Children stepRunId={step.id} counts={children} />}
      {/* The page would otherwise move on to another step or round while an answer is typed. */}
      <div className="contents" onFocus={onStay}>
        <Questions round={step} />
      </div>
      <QuorumCard round={step} />
      <ReceiptCard round={step} />
      {review && <Seats run={run} step={step} />}
      {step.exactOutput && !review && (
        <ValueCard title="Output" value={step.exactOutput} before={step.previousRound?.exactOutput?.json} />
      )}
      {step.attempts.length > 0 && <Attempts step={step} />}
      <Context round={step} />
      {!review && <Seats run={run} step={step} />}
    </>
  );
}
