import { createContext, Fragment, useCallback, useRef, useState, type ReactNode } from "react";
import { useProvided } from "./useProvided";

type Open = (dialog: (close: () => void) => ReactNode) => void;

const DialogContext = createContext<Open | null>(null);

/**
 * Opens a dialog that lasts until it is closed, whatever becomes of the page behind it. Its props stay as they
 * were when it opened, so it acts on what the member saw. To show the present, it makes a query of its own.
 */
export function useDialogs(): Open {
  return useProvided(DialogContext);
}

export function DialogHost({ children }: { children: ReactNode }) {
  const [dialogs, setDialogs] = useState<{ key: number; element: ReactNode }[]>([]);
  const opened = useRef(0);
  const open = useCallback<Open>((dialog) => {
    const key = ++opened.current;
    const element = dialog(() => setDialogs((all) => all.filter((other) => other.key !== key)));
    setDialogs((all) => [...all, { key, element }]);
  }, []);
  return (
    <DialogContext value={open}>
      {children}
      {dialogs.map(({ key, element }) => (
        <Fragment key={key}>{element}</Fragment>
      ))}
    </DialogContext>
  );
}
