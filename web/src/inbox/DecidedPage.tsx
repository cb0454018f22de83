import { Stamp } from "lucide-react";
import { DecidedDocument, type DecidedItemFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { isOpen, whySuperseded } from "../review/round";
import { SelectFilter, useFilters } from "../ui/filters";
import { useTitle } from "../ui/PageHeader";
import { Empty } from "../ui/states";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";
import { Panes, useListWindow } from "./Panes";

/** What the viewer has decided, newest first, or what the member named by `by` has. */
export function DecidedPage() {
  useTitle("Decided");
  const { member } = useViewer();
  const filters = useFilters();
  const window = useListWindow();
  const by = filters.get("by") ?? member.handle;
  const verdict = filters.oneOf("verdict", ["APPROVED", "CHANGES_REQUESTED", "REJECTED"]);
  const filter = { deciderId: by, verdict: verdict && [verdict], includeSuperseded: true };
  const { data, error } = useLiveQuery(DecidedDocument, { filter, ...window }, JSON.stringify([filter, window.after]));
  const list = data && {
    page: data.decisions.pageInfo,
    entries: data.decisions.nodes.map((decision) => ({
      id: decision.id,
      stepRunId: decision.stepRun.id,
      summary: <Summary decision={decision} />,
    })),
  };
  const who = by === member.handle ? "you" : by;
  return (
    <Panes path="/decided" label={`Decided by ${who}`} list={list} error={error} note={`decided by ${who}`}>
      <SelectFilter
        name="verdict"
        label="Verdict"
        options={[
          ["", "All verdicts"],
          ["approved", "Approved"],
          ["changes_requested", "Changes requested"],
          ["rejected", "Rejected"],
        ]}
      />
      {list?.entries.length === 0 && (
        <Empty icon={Stamp} title="No decisions">
          Verdicts appear here once they are given.
        </Empty>
      )}
    </Panes>
  );
}

function Summary({ decision }: { decision: DecidedItemFragment }) {
  const { stepRun } = decision;
  const standing = whySuperseded(decision) ?? (isOpen(stepRun.status) && "still open");
  return (
    <>
      <strong className="truncate">
        <Text>{stepRun.run.title}</Text>
      </strong>
      <span className="muted truncate">
        <Text>
          {[stepRun.stepId, stepRun.round > 1 && `round ${stepRun.round}`, standing].filter(Boolean).join(" · ")}
        </Text>
      </span>
      <span className="row between small muted">
        <Status of={decision.verdict} />
        <Time at={decision.decidedAt} />
      </span>
    </>
  );
}
