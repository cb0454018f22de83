import { CopyButton } from "./CopyButton";
import { Dialog } from "./Dialog";
import { TextField } from "./Field";

export function CopyField({ label, value }: { label: string; value: string }) {
  return (
    <div className="list-item">
      <TextField label={label} className="code" readOnly value={value} onFocus={(event) => event.target.select()} />
      <CopyButton text={value} name="Copy" />
    </div>
  );
}

interface Props {
  title: string;
  /** What the secret is good for. */
  purpose: string;
  /** What to copy, by label. */
  values: Record<string, string>;
  onClose: () => void;
}

/** Shows a secret that the server will not tell again. */
export function SecretDialog({ title, purpose, values, onClose }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        <p className="muted">It is shown only this once. {purpose}</p>
        {Object.entries(values).map(([label, value]) => (
          <CopyField key={label} label={label} value={value} />
        ))}
        <div className="row end">
          <button className="button primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
