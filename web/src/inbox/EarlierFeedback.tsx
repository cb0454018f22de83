import type { ItemFragment } from "../api/generated";
import { Text } from "../content/Text";
import { Comment, feedbackIn } from "../review/Context";
import { Card } from "../ui/Card";
import { Member } from "../ui/Member";
import { label } from "../ui/words";

/** What was said in the rounds before this one, newest first. */
export function EarlierFeedback({ item }: { item: ItemFragment }) {
  const decisions = item.run.decisions.filter(({ comment, verdict, stepRun, decidedAt, supersededReason }) => {
    if (!comment || supersededReason !== "REWORK") return false;
    if (stepRun.stepId === item.stepId) return stepRun.round < item.round;
    return verdict === "CHANGES_REQUESTED" && (!item.endedAt || Date.parse(decidedAt) <= Date.parse(item.endedAt));
  });
  // An editor can send work back without a decision. Only the reworked task's context has that comment.
  const requests = new Map(
    item.reviewed
      .flatMap((task) => task.context.flatMap(feedbackIn))
      .filter(({ comment }) => !item.run.decisions.some((decision) => decision.comment === comment))
      .map(({ by, comment }) => [comment, by]),
  );
  if (decisions.length + requests.size === 0) return null;

  return (
    <Card title="Earlier feedback" level={3}>
      <ul className="stack">
        {[...requests].map(([comment, by]) => (
          <li key={comment}>
            <strong>
              <Text>{by}</Text>
            </strong>{" "}
            <span className="muted small">sent the work back</span>
            <Comment text={comment} />
          </li>
        ))}
        {decisions.toReversed().map(({ id, decider, verdict, comment, stepRun }) => (
          <li key={id}>
            <div className="row between">
              <Member member={decider} />
              <span className="muted small">
                {verdict !== "CHANGES_REQUESTED" && `${label(verdict)}, `}
                {stepRun.stepId !== item.stepId && `${stepRun.stepId}, `}round {stepRun.round}
              </span>
            </div>
            <Comment text={comment} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
