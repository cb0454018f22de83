import { Plain } from "../content/Text";
import { Card } from "../ui/Card";
import { CopyButton } from "../ui/CopyButton";
import { DialogButton } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { asText, type Content } from "./content";

/** The work of someone who may no longer save it, kept apart from anything that is saved. */
export function Unsaved({ content, onDiscard }: { content: Content; onDiscard: () => void }) {
  const actions = (
    <div className="row">
      <CopyButton text={content.definition} name="Copy the definition" />
      <DialogButton
        look="quiet"
        button="Discard"
        title="Discard your changes?"
        submit="Discard"
        danger
        onSubmit={onDiscard}
      >
        <p>They are saved nowhere else.</p>
      </DialogButton>
    </div>
  );
  return (
    <>
      <Notice tone="bad">
        <strong>Your changes are not saved.</strong> You no longer have the access to save them, which an admin can give
        back. Your text is kept in this tab.
      </Notice>
      <Card title="Your unsaved text" actions={actions}>
        <Plain text={asText(content)} code />
      </Card>
    </>
  );
}
