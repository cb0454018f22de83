import { useEffect, useEffectEvent, useId, useRef, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { useLocation } from "react-router";
import { Text } from "../content/Text";
import { useDialogs } from "./dialogs";
import { ErrorNotice, Notice } from "./Notice";
import { useAction } from "./useAction";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** True once all that was entered has been sent. */
  settled?: boolean;
  children: ReactNode;
}

/**
 * A modal dialog, to be opened with `useDialogs`. The browser keeps the focus inside it.
 * Esc and leaving the page close it only while nothing has been entered in it.
 */
export function Dialog({ title, onClose, settled, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  const edited = useRef(false);
  useEffect(() => {
    if (settled) edited.current = false;
  }, [settled]);
  const [kept, setKept] = useState(false);
  const dismiss = () => (edited.current ? setKept(true) : onClose());

  const { pathname } = useLocation();
  const [openedAt] = useState(pathname);
  const leave = useEffectEvent(() => edited.current || onClose());
  useEffect(() => {
    if (pathname !== openedAt) leave();
  }, [pathname, openedAt]);

  return createPortal(
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onInput={() => (edited.current = true)}
      onCancel={(event) => {
        event.preventDefault();
        dismiss();
      }}
      // A browser closes the dialog on a second Esc, whatever the first was answered.
      onClose={(event) => (edited.current ? event.currentTarget.showModal() : onClose())}
    >
      <h2 id={id}>
        <Text>{title}</Text>
      </h2>
      {kept && !settled && (
        <Notice tone="neutral">What you entered has not been sent. To leave without it, choose Close.</Notice>
      )}
      {children}
    </dialog>,
    document.body,
  );
}

export interface FormDialogProps extends Omit<DialogProps, "settled"> {
  submit: string;
  danger?: boolean;
  /** False while the form cannot be sent yet. */
  ready?: boolean;
  /** The dialog closes when this succeeds. When it fails, the dialog shows why and keeps what was typed. */
  onSubmit: (form: FormData) => unknown;
}

export function FormDialog({ title, submit, danger, ready = true, onSubmit, onClose, children }: FormDialogProps) {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!ready) return;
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
          <button className={`button ${danger ? "danger" : "primary"}`} aria-disabled={action.busy || !ready}>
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
  const open = useDialogs();
  const show = () => open((close) => <FormDialog {...dialog} onClose={close} />);
  return (
    <button type="button" className={`button ${look ?? ""}`} aria-label={name} onClick={show}>
      {button}
    </button>
  );
}
