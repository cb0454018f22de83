import { useState } from "react";
import { useAction } from "../ui/useAction";

/** Like useAction, for saving something that is being edited. A refusal is about what was sent, so an edit takes it away. */
export function useSave(edited: object) {
  const action = useAction();
  const present = JSON.stringify(edited);
  const [sent, setSent] = useState<string>();
  return {
    busy: action.busy,
    error: sent === present ? action.error : undefined,
    run: (save: () => Promise<unknown>) => {
      if (!action.busy) setSent(present);
      action.run(save);
    },
  };
}
