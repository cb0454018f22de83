import { useRef, useState } from "react";

/** Runs one asynchronous action at a time, and keeps its error to show. */
export function useAction() {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const run = (action: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    action()
      .then(() => setState({ busy: false }))
      .catch((error: unknown) => setState({ busy: false, error }))
      .finally(() => (running.current = false));
  };
  return { ...state, run };
}
