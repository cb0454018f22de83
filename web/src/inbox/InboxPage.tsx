import { Inbox, MessageCircleQuestion, PencilLine, Stamp, type LucideIcon } from "lucide-react";
import { InboxDocument, type InboxKind, type WaitingItemFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { useTitle } from "../ui/PageHeader";
import { Empty } from "../ui/states";
import { Deadline, Time } from "../ui/Time";
import { Panes, useListWindow } from "./Panes";
import { UnsentAnswers } from "./UnsentAnswers";
import { UnsentComments } from "./UnsentComments";

export function InboxPage() {
  useTitle("Inbox");
  const window = useListWindow();
  const { data, error } = useLiveQuery(InboxDocument, window, window.after ?? "");
  const inbox = data?.viewer.inbox;
  const list = inbox && {
    page: inbox.pageInfo,
    entries: inbox.nodes.map((item) => ({ id: item.id, stepRunId: item.stepRun.id, summary: <Summary item={item} /> })),
  };
  const note = inbox?.totalCount ? `${inbox.totalCount} waiting` : undefined;
  return (
    <Panes path="/inbox" label="Waiting for you" list={list} error={error} note={note}>
      <UnsentComments />
      <UnsentAnswers />
      {inbox?.totalCount === 0 && (
        <Empty icon={Inbox} title="Nothing waits for you">
          Reviews, tasks and questions appear here as soon as they need you.
        </Empty>
      )}
    </Panes>
  );
}

const kinds: Record<InboxKind, readonly [LucideIcon, string]> = {
  DECIDE: [Stamp, "Review"],
  SUBMIT: [PencilLine, "Task"],
  ANSWER: [MessageCircleQuestion, "Question"],
};

function Summary({ item: { kind, since, dueAt, stepRun } }: { item: WaitingItemFragment }) {
  const [Icon, name] = kinds[kind];
  const question = kind === "ANSWER" ? stepRun.questions.at(-1) : undefined;
  return (
    <>
      <strong className="truncate">
        <Text>{stepRun.run.title}</Text>
      </strong>
      <span className="muted truncate">
        <Text>{question?.text ?? (stepRun.prompt || stepRun.stepId)}</Text>
      </span>
      <span className="row small muted">
        <span className="row snug">
          <Icon />
          {stepRun.round > 1 && !question ? `Round ${stepRun.round}` : name}
        </span>
        <span className="grow" />
        {dueAt ? <Deadline at={dueAt} /> : <Time at={since} />}
      </span>
    </>
  );
}
