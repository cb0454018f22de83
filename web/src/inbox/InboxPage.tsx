import { Inbox, PencilLine, Stamp } from "lucide-react";
import { InboxDocument, type WaitingItemFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { useTitle } from "../ui/PageHeader";
import { Empty } from "../ui/states";
import { Deadline, Time } from "../ui/Time";
import { Panes, useListWindow } from "./Panes";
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
      {inbox?.totalCount === 0 && (
        <Empty icon={Inbox} title="Nothing waits for you">
          Reviews and tasks appear here as soon as they need you.
        </Empty>
      )}
    </Panes>
  );
}

function Summary({ item: { kind, since, dueAt, stepRun } }: { item: WaitingItemFragment }) {
  return (
    <>
      <strong className="truncate">
        <Text>{stepRun.run.title}</Text>
      </strong>
      <span className="muted truncate">
        <Text>{stepRun.prompt || stepRun.stepId}</Text>
      </span>
      <span className="row small muted">
        <span className="row snug">
          {kind === "DECIDE" ? <Stamp /> : <PencilLine />}
          {stepRun.round > 1 ? `Round ${stepRun.round}` : kind === "DECIDE" ? "Review" : "Task"}
        </span>
        <span className="grow" />
        {dueAt ? <Deadline at={dueAt} /> : <Time at={since} />}
      </span>
    </>
  );
}
