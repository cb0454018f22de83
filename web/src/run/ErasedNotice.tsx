import { Notice } from "../ui/Notice";
import { exactTime } from "../ui/Time";

/** Shows nothing for a run that has its content. */
export function ErasedNotice({ at }: { at: string | null }) {
  return (
    at && (
      <Notice tone="neutral">
        This run’s content was erased on {exactTime(at)}. Who decided what, and the receipts, remain.
      </Notice>
    )
  );
}
