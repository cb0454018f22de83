import { Check, Forward, Undo2, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import {
  RecordDecisionDocument,
  VerdictForecastsDocument,
  WithdrawDecisionDocument,
  type ForeseenFragment,
  type ItemFragment,
  type Verdict,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Consequence } from "../review/Consequence";
import { HandOver } from "../review/HandOver";
import { useDialogs } from "../ui/dialogs";
import { SelectField, TextAreaField } from "../ui/Field";
import { ErrorNotice } from "../ui/Notice";
import { useAction } from "../ui/useAction";
import { useShortcuts } from "../ui/useShortcuts";
import { label } from "../ui/words";
import { UnsentComment, useComment } from "./UnsentComments";

const verdicts = {
  APPROVED: { name: "Approve", confirm: "Confirm approval", key: "a", Icon: Check },
  CHANGES_REQUESTED: { name: "Request changes", confirm: "Confirm request", key: "c", Icon: Undo2 },
  REJECTED: { name: "Reject", confirm: "Confirm rejection", key: "r", Icon: X },
};

/** The verdict buttons. Choosing one opens its comment in place, so the work stays readable while one writes. */
export function DecisionBar({ item }: { item: ItemFragment }) {
  const { member } = useViewer();
  const mutate = useMutate();
  const action = useAction();
  const [verdict, setVerdict] = useState<Verdict>();
  const [chosenSeat, setChosenSeat] = useState<string>();
  const open = useDialogs();
  const [comment, setComment] = useComment(item);

  const seats = item.viewerSeats;
  const mine = item.active.filter((decision) => decision.viewerCanWithdraw);
  const escalation = seats.find(({ provenance }) => provenance === "ESCALATION");
  const seat =
    escalation ??
    seats.find(({ id }) => id === chosenSeat) ??
    seats.find(({ role }) => !mine.some((decision) => decision.role === role)) ??
    seats[0];
  const decided = mine.find(({ role }) => role === seat?.role);
  // Read before a verdict is chosen, so that its consequence is there as soon as its button is.
  const forecasts = useLiveQuery(VerdictForecastsDocument, { stepRunId: item.id, seatId: seat?.id }).data?.stepRun;

  const choose = (choice: Verdict) => (seat ? () => setVerdict(choice) : undefined);
  const handOver = seat?.viewerCanReassign
    ? () =>
        open((close) => <HandOver title="Hand over your seat" seatId={seat.id} holderId={member.id} onClose={close} />)
    : undefined;
  const shortcuts = useShortcuts({
    a: choose("APPROVED"),
    c: choose("CHANGES_REQUESTED"),
    r: choose("REJECTED"),
    h: handOver,
  });

  // The focus follows the comment box as it opens and closes.
  const bar = useRef<HTMLDivElement>(null);
  const composed = useRef(false);
  useEffect(() => {
    composed.current ||= verdict !== undefined;
    if (composed.current) (bar.current?.querySelector("textarea") ?? bar.current)?.focus({ preventScroll: true });
  }, [verdict]);

  const decide = (given: Verdict, seatId: string) =>
    action.run(async () => {
      const input = { stepRunId: item.id, seatId, verdict: given, comment: comment?.trim() || null };
      await mutate(RecordDecisionDocument, { input });
      setComment(null);
      setVerdict(undefined);
      setChosenSeat(undefined);
    });

  const roles = seats.length > 1 && !escalation && (
    <SelectField
      label="Decide as"
      value={seat?.id}
      options={seats.map(({ id, role }) => [id, label(role)])}
      onChange={(event) => setChosenSeat(event.target.value)}
    />
  );

  return (
    <div ref={bar} tabIndex={-1} className="stack tight decision">
      <ErrorNotice error={action.error} />
      {!seat && comment && !action.busy && <UnsentComment text={comment} onDiscard={() => setComment(null)} />}
      {seat && verdict && (
        // eslint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape, from any of its controls
        <form
          className="stack tight"
          onKeyDown={(event) => event.key === "Escape" && setVerdict(undefined)}
          onSubmit={(event) => {
            event.preventDefault();
            decide(verdict, seat.id);
          }}
        >
          {roles}
          <TextAreaField
            label={verdict === "CHANGES_REQUESTED" ? "What should change?" : "Comment"}
            hint={hintFor(verdict, forecasts?.[verdict], escalation !== undefined)}
            required={verdict === "CHANGES_REQUESTED"}
            value={comment ?? ""}
            onChange={(event) => setComment(event.target.value || null)}
          />
          <Consequence forecast={forecasts?.[verdict]} stepId={item.stepId} verdict={verdict} />
          <div className="row">
            <button className={`button ${verdict === "REJECTED" ? "danger" : "primary"}`} aria-disabled={action.busy}>
              {verdicts[verdict].confirm} <kbd aria-hidden>Ctrl ↵</kbd>
            </button>
            <button type="button" className="button quiet" onClick={() => setVerdict(undefined)}>
              Cancel
            </button>
          </div>
        </form>
      )}
      {seat && !verdict && (
        <div className="verdicts" role="group" aria-label="Your verdict">
          {(Object.keys(verdicts) as Verdict[]).map((choice) => {
            const { name, key, Icon } = verdicts[choice];
            return (
              <button
                key={choice}
                className={choice === "APPROVED" && !decided ? "button primary" : "button"}
                aria-keyshortcuts={shortcuts ? key : undefined}
                onClick={choose(choice)}
              >
                <Icon /> {name} {shortcuts && <kbd aria-hidden>{key}</kbd>}
              </button>
            );
          })}
          {handOver && (
            <button className="button quiet" aria-keyshortcuts={shortcuts ? "h" : undefined} onClick={handOver}>
              <Forward /> Hand over {shortcuts && <kbd aria-hidden>h</kbd>}
            </button>
          )}
          {decided && (
            <button
              className="button quiet"
              onClick={() => action.run(() => mutate(WithdrawDecisionDocument, { decisionId: decided.id }))}
            >
              Withdraw my verdict
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function hintFor(verdict: Verdict, forecast: ForeseenFragment | null | undefined, escalated: boolean) {
  const sentences = [
    escalated && "This review was escalated to you.",
    forecast?.settles.length === 0 && "Your verdict does not settle the review yet.",
    verdict === "CHANGES_REQUESTED" && forecast?.reworks.length && "The author gets this with the work.",
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}
