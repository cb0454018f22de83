import type { ItemFragment } from "../api/generated";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { useEvents } from "../run/useEvents";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";

/** The `data` of an event that moves a seat to another holder. */
interface Move {
  previousHolder?: string;
  reason?: string;
}

/** Says who gave the viewer each seat that was someone else's, and why. */
export function HandedOver({ item }: { item: ItemFragment }) {
  const { member } = useViewer();
  const { events } = useEvents(item.run.id, item.run.version);
  const moves = events.filter((event) => event.member?.id === member.id && (event.data as Move | null)?.previousHolder);
  return item.viewerSeats.map(({ id }) => {
    const event = moves.findLast(({ seat }) => seat?.id === id);
    if (!event?.actor) return null;
    const { previousHolder = "", reason } = event.data as Move;
    const seat = event.actor.handle === previousHolder ? "their seat" : `${previousHolder}’s seat`;
    return (
      <Notice key={id} tone="neutral">
        <Text>{event.actor.name}</Text> handed you <Text>{seat}</Text> <Time at={event.at} />
        {reason ? ": " : "."}
        {reason && <Text>{reason}</Text>}
      </Notice>
    );
  });
}
