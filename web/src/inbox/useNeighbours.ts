import { useState } from "react";

/**
 * The items before and after the open one in a list that changes.
 * An item that has left the list, as one does after a verdict, keeps the place that it had.
 */
export function useNeighbours(ids: string[], open: string | undefined): { previous?: string; next?: string } {
  const [place, setPlace] = useState({ open, above: [] as string[] });
  const at = ids.indexOf(open ?? "");
  const above = at >= 0 ? ids.slice(0, at) : place.open === open ? place.above : [];
  if (place.open !== open || place.above.join() !== above.join()) setPlace({ open, above });

  const previous = ids.findLast((id) => above.includes(id));
  return { previous, next: ids.slice(ids.indexOf(previous ?? "") + 1).find((id) => id !== open) };
}
