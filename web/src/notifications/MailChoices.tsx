import { MailChoicesDocument, SetMailTypesDocument } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { Pending } from "../ui/states";
import { TypeBadges, TypesField, typesOf } from "./types";

/** What the viewer is sent mail about. */
export function MailChoices() {
  const mutate = useMutate();
  const { data, error } = useLiveQuery(MailChoicesDocument, {});
  const viewer = data?.viewer;
  const edit = viewer && (
    <DialogButton
      look="quiet"
      button="Edit"
      name="Edit mail"
      title="Your mail"
      submit="Save"
      onSubmit={(form) => mutate(SetMailTypesDocument, { types: typesOf(form) })}
    >
      <p className="muted">Mail is about your own inbox, and about runs that you started or watch.</p>
      <TypesField legend="Mail me about" initial={viewer.mailTypes} />
    </DialogButton>
  );
  return (
    <Card title="Mail" note="what you are told about" actions={edit}>
      {viewer ? (
        <div className="stack tight">
          <p className="row">{viewer.mailTypes.length > 0 ? <TypeBadges types={viewer.mailTypes} /> : "Nothing."}</p>
          {!viewer.receivesMail && (
            <p className="hint">You get no mail at present: this server sends none, or your profile has no address.</p>
          )}
        </div>
      ) : (
        <Pending error={error} />
      )}
    </Card>
  );
}
