import { useState } from "react";
import { Link } from "react-router";
import {
  OverrideForecastDocument,
  OverrideReviewDocument,
  RequestReworkDocument,
  RetryTaskDocument,
  RunnerChoicesDocument,
  SetRunnerDocument,
  type RunDetailFragment,
  type StepDetailFragment,
  type Verdict,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { Text } from "../content/Text";
import { Consequence } from "../review/Consequence";
import { isOpen } from "../review/round";
import { DialogButton } from "../ui/Dialog";
import { SelectField, TextAreaField, textOf } from "../ui/Field";
import { MemberPicker, pickedMember } from "../ui/MemberPicker";
import { SendSignal } from "./SendSignal";

export function StepActions({ run, step }: { run: RunDetailFragment; step: StepDetailFragment }) {
  const mutate = useMutate();
  if (run.endedAt || step.superseded) return null;
  const { id: stepRunId, stepId } = step;
  const review = step.type === "REVIEW";

  const setRunner = (form: FormData) =>
    mutate(SetRunnerDocument, { input: { runId: run.id, stepId, holderId: pickedMember(form) } });
  const rework = (form: FormData) =>
    mutate(RequestReworkDocument, { input: { stepRunId, comment: textOf(form, "comment") } });
  const override = (form: FormData) =>
    mutate(OverrideReviewDocument, {
      input: { stepRunId, verdict: textOf(form, "verdict") as Verdict, reason: textOf(form, "reason") },
    });

  return (
    <div className="row">
      {step.viewerCanSignal && <SendSignal runId={run.id} step={step} />}
      {(step.viewerSeats.length > 0 || step.viewerCanSubmit) && (
        <Link className="button primary" to={`/inbox/${stepRunId}`}>
          {review ? "Review it" : "Do this step"}
        </Link>
      )}
      {!review && step.viewerCanSetRunner && (isOpen(step.status) || step.status === "PENDING") && (
        <DialogButton button="Set runner" title={`Who runs ${stepId}?`} submit="Set runner" onSubmit={setRunner}>
          <p className="muted">A person or an agent. An attempt in progress is canceled.</p>
          <MemberPicker
            legend="Runner"
            query={RunnerChoicesDocument}
            variables={{ stepRunId }}
            choicesIn={(data) => data.stepRun?.runnerChoices}
          />
        </DialogButton>
      )}
      {!review && step.viewerCanRequestRework && (
        <DialogButton button="Request rework" title={`Do ${stepId} again?`} submit="Send back" onSubmit={rework}>
          <p className="muted">Every step that follows it is done again too, and their decisions no longer count.</p>
          <TextAreaField label="What should change?" name="comment" required />
        </DialogButton>
      )}
      {step.retryableAgents.map(({ id: agentId, name }) => (
        <DialogButton
          key={agentId}
          look="primary"
          button={<Text>{`Let ${name} try again`}</Text>}
          title={`Let ${name} try again?`}
          submit="Try again"
          onSubmit={() => mutate(RetryTaskDocument, { input: { stepRunId, agentId } })}
        >
          <p>The agent has run out of attempts at this review, and gets new ones. Its verdict is still needed.</p>
        </DialogButton>
      ))}
      {step.viewerCanOverride && (
        <DialogButton button="Override" title={`Override ${stepId}?`} submit="Override" danger onSubmit={override}>
          <p className="muted">This settles the review without its quorum, and is recorded under your name.</p>
          <OverrideVerdict step={step} />
          <TextAreaField label="Reason" name="reason" required />
        </DialogButton>
      )}
    </div>
  );
}

function OverrideVerdict({ step }: { step: StepDetailFragment }) {
  const [verdict, setVerdict] = useState<Verdict | "">("");
  return (
    <>
      <SelectField
        label="Verdict"
        name="verdict"
        required
        value={verdict}
        onChange={(event) => setVerdict(event.target.value as Verdict | "")}
        options={[
          ["", "Choose…"],
          ["APPROVED", "Approve"],
          ["CHANGES_REQUESTED", "Request changes"],
          ["REJECTED", "Reject"],
        ]}
      />
      {verdict && <OverrideConsequence step={step} verdict={verdict} />}
    </>
  );
}

function OverrideConsequence({ step, verdict }: { step: StepDetailFragment; verdict: Verdict }) {
  const { data } = useLiveQuery(OverrideForecastDocument, { stepRunId: step.id, verdict });
  return <Consequence forecast={data?.stepRun?.overrideForecast} stepId={step.stepId} verdict={verdict} />;
}
