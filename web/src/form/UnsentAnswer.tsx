import { Plain } from "../content/Text";
import { Card } from "../ui/Card";
import { CopyButton } from "../ui/CopyButton";

/** What was typed for a step or question that closed, or went to someone else, before it was sent. */
export function UnsentAnswer({ text, onDiscard }: { text: string; onDiscard: () => void }) {
  return (
    <Card title="Your unsent answer" level={3} note="kept in this tab until you discard it">
      <div className="stack">
        <Plain text={text} />
        <div className="row">
          <CopyButton text={text} name="Copy" />
          <button className="button quiet" onClick={onDiscard}>
            Discard answer
          </button>
        </div>
      </div>
    </Card>
  );
}
