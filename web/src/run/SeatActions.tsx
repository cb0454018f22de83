import { AddSeatDocument, RemoveSeatDocument, SeatForecastsDocument, type StepDetailFragment } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { Text } from "../content/Text";
import { Consequence } from "../review/Consequence";
import { HandOver } from "../review/HandOver";
import { DialogButton } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { Pending } from "../ui/states";

export type Seat = StepDetailFragment["seats"][number];

interface Props {
  stepId: string;
  seat: Seat;
}

export function SeatActions({ runId, stepId, seat }: Props & { runId: string }) {
  const mutate = useMutate();
  const open = useDialogs();
  const { name, id: holderId } = seat.holder;
  const reassign = () =>
    open((close) => (
      <HandOver title={`Reassign ${name}’s seat`} seatId={seat.id} holderId={holderId} onClose={close} />
    ));
  const waive = () =>
    mutate(AddSeatDocument, {
      input: { runId, stepId: seat.stepId, role: seat.role, holderId, decisionRequired: false, claimAuto: false },
    });

  return (
    <span className="row snug">
      {seat.viewerCanReassign && (
        <button className="button quiet" aria-label={`Reassign ${name}’s seat`} onClick={reassign}>
          Reassign
        </button>
      )}
      {seat.viewerCanWaive && !seat.viewerCanRemove && (
        <DialogButton
          look="quiet"
          button="Waive"
          name={`Waive ${name}’s seat`}
          title={`Waive ${name}’s seat?`}
          submit="Waive"
          danger
          onSubmit={waive}
        >
          <p>
            This review stops waiting for <Text>{name}</Text>, and any decision of theirs here stops counting.
          </p>
          <SeatConsequence stepId={stepId} seat={seat} of="waiverForecast" />
        </DialogButton>
      )}
      {seat.viewerCanRemove && (
        <DialogButton
          look="quiet"
          button="Remove"
          name={`Remove ${name}’s seat`}
          title={`Remove ${name}’s seat?`}
          submit="Remove"
          danger
          onSubmit={() => mutate(RemoveSeatDocument, { seatId: seat.id })}
        >
          <p>
            The seat goes from {seat.scope === "RUN" ? "every step of this run" : "this step"}, and open reviews are
            counted again. If it stood in for a seat from the workflow, that one applies again.
          </p>
          <SeatConsequence stepId={stepId} seat={seat} of="removalForecast" />
        </DialogButton>
      )}
    </span>
  );
}

function SeatConsequence({ stepId, seat, of }: Props & { of: "waiverForecast" | "removalForecast" }) {
  const { data, error } = useLiveQuery(SeatForecastsDocument, { id: seat.id });
  return data ? <Consequence forecast={data.seat?.[of]} stepId={stepId} /> : <Pending error={error} />;
}
