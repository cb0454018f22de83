import { ChevronLeft } from "lucide-react";
import { Link } from "react-router";
import { InboxItemDocument, RunChangedDocument, type ItemFragment } from "../api/generated";
import { useChanges, useLiveQuery } from "../api/hooks";
import { ReceiptCard } from "../audit/ReceiptCard";
import { Text } from "../content/Text";
import { ValueCard } from "../content/ValueCard";
import { Questions } from "../questions/Questions";
import { Context } from "../review/Context";
import { HiddenNotice } from "../review/HiddenNotice";
import { QuorumCard } from "../review/QuorumCard";
import { isOpen } from "../review/round";
import { ErasedNotice } from "../run/ErasedNotice";
import { Empty, Pending } from "../ui/states";
import { Deadline } from "../ui/Time";
import { DecisionBar } from "./DecisionBar";
import { EarlierFeedback } from "./EarlierFeedback";
import { HandedOver } from "./HandedOver";
import { SameWork } from "./SameWork";
import { Standing } from "./Standing";
import { Submission } from "./Submission";

/** One round of one step. It never moves on to a later round by itself: a verdict is on what was read. */
export function ItemPane({ id, back, next }: { id: string; back: string; next?: string }) {
  const { data, error } = useLiveQuery(InboxItemDocument, { id });
  const item = data?.stepRun;
  const running = item?.run.status === "RUNNING" || item?.run.status === "PENDING";
  useChanges(RunChangedDocument, running ? { runId: item.run.id } : null);

  return (
    <article className="inbox-item">
      <Link className="back" to={back}>
        <ChevronLeft />
        Inbox
      </Link>
      {!data && <Pending error={error} />}
      {item === null && <Empty title="There is no such item">The address may be mistyped.</Empty>}
      {item && <Item item={item} next={next} />}
    </article>
  );
}

function Item({ item, next }: { item: ItemFragment; next?: string }) {
  const { run } = item;
  const review = item.type === "REVIEW";
  return (
    <>
      <header className="stack tight">
        <div className="row between">
          <h2>
            <Text>{run.title}</Text>
          </h2>
          {item.deadlineAt && isOpen(item.status) && <Deadline at={item.deadlineAt} exact />}
        </div>
        <p className="facts">
          {run.workflow.name !== run.title && (
            <span>
              <Text>{run.workflow.name}</Text>
            </span>
          )}
          <span>
            {item.stepId}, round {item.round}
          </span>
          {run.issueId && (
            <span>
              <Text>{run.issueId}</Text>
            </span>
          )}
          <Link to={`/runs/${run.id}?step=${encodeURIComponent(item.stepId)}`}>Open the run</Link>
        </p>
        {item.prompt && (
          <p className="prompt">
            <Text>{item.prompt}</Text>
          </p>
        )}
      </header>
      <ErasedNotice at={run.redactedAt} />
      {item.viewerSeats.length > 0 && <HandedOver item={item} />}

      <div className={review ? "columns grow" : "stack grow"}>
        <div className="stack">
          <Questions round={item} />
          <Context round={item} />
          {review && item.context.length === 0 && item.quorum && (
            <p className="muted">The workflow hands this review nothing to read.</p>
          )}
          {!review && item.exactOutput && (
            <ValueCard title={item.questions.length > 0 ? "Output" : "Answer"} value={item.exactOutput} />
          )}
          {!review && <Submission item={item} />}
        </div>
        {review && (
          <div className="stack">
            <EarlierFeedback item={item} />
            <QuorumCard round={item} />
            <ReceiptCard round={item} />
            {item.quorum && item.context.length > 0 && <SameWork item={item} digest={item.quorum.subjectDigest} />}
          </div>
        )}
      </div>

      <footer className="action-bar stack tight">
        <Standing item={item} next={next} />
        {review && isOpen(item.status) && <HiddenNotice round={item} title={run.title} />}
        {review && <DecisionBar item={item} />}
      </footer>
    </>
  );
}
