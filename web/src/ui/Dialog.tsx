import { useEffect, useId, useRef, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { ErrorNotice } from "./Notice";
import { useAction } from "./useAction";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus inside it. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return createPortal(
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>,
    document.body,
  );
}

export interface FormDialogProps extends DialogProps {
  submit: string;
  danger?: boolean;
  /** The dialog closes when this succeeds. When it fails, the dialog shows why and keeps what was typed. */
  onSubmit: (form: FormData) => unknown;
}

export function FormDialog({ title, submit, danger, onSubmit, onClose, children }: FormDialogProps) {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          const form = new FormData(event.currentTarget);
          action.run(async () => {
            await onSubmit(form);
            onClose();
          });
        }}
      >
        {children}
        <ErrorNotice error={action.error} />
        <div className="row end">
          <button type="button" className="button" onClick={onClose}>
            Close
          </button>
          <button className={`button ${danger ? "danger" : "primary"}`} aria-disabled={action.busy}>
            {submit}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

interface ButtonProps extends Omit<FormDialogProps, "onClose"> {
  button: ReactNode;
  /** The button's name for a screen reader, where its text needs its surroundings. */
  name?: string;
  look?: "primary" | "quiet";
}

/** A button that opens a FormDialog. */
export function DialogButton({ button, name, look, ...dialog }: ButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={`button ${look ?? ""}`} aria-label={name} onClick={() => setOpen(true)}>
        {button}
      </button>
      {open && <FormDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
