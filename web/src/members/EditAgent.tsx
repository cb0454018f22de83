import { MemberDocument, UpdateAgentDocument, type MemberDetailFragment } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { Plain } from "../content/Text";
import { FormDialog } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { changedText, Checkbox, TextAreaField, TextField } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { label } from "../ui/words";

export type Agent = Extract<MemberDetailFragment, { __typename: "Agent" }>;

export function EditAgent({ agent }: { agent: Agent }) {
  const open = useDialogs();
  const edit = () => open((close) => <AgentDialog opened={agent} onClose={close} />);
  return (
    <button className="button quiet" aria-label="Edit instructions" onClick={edit}>
      Edit
    </button>
  );
}

/** Sends only the fields that were edited, so someone else's change to the others stays. */
function AgentDialog({ opened, onClose }: { opened: Agent; onClose: () => void }) {
  const mutate = useMutate();
  const member = useLiveQuery(MemberDocument, { id: opened.id }).data?.member;
  const latest = member?.__typename === "Agent" ? member : opened;
  const save = (form: FormData) =>
    mutate(UpdateAgentDocument, {
      input: { agentId: opened.id, expectedRevision: latest.revisionNumber, ...changedText(form, textsOf(opened)) },
    });
  return (
    <FormDialog title={`Edit ${opened.name}`} submit="Save" onSubmit={save} onClose={onClose}>
      <TextField label="Name" name="name" required defaultValue={opened.name} />
      <TextField label="Description" name="description" defaultValue={opened.description} />
      <TextAreaField
        label="Instructions"
        name="instructions"
        hint="Runs in flight keep the instructions that they started with."
        rows={8}
        defaultValue={opened.instructions}
      />
      {latest.revisionNumber !== opened.revisionNumber && (
        <SavedMeanwhile key={latest.revisionNumber} opened={opened} latest={latest} />
      )}
    </FormDialog>
  );
}

function textsOf({ name, description, instructions }: Agent) {
  return { name, description, instructions };
}

function SavedMeanwhile({ opened, latest }: { opened: Agent; latest: Agent }) {
  const changed = (["name", "description", "instructions"] as const).filter((field) => latest[field] !== opened[field]);
  return (
    <>
      <Notice tone="warn">
        Someone saved revision {latest.revisionNumber} while you were editing. Each field that you edited will replace
        theirs, so copy over what should stay.
      </Notice>
      {changed.map((field) => (
        <div key={field}>
          <p className="eyebrow">
            {label(field)} in revision {latest.revisionNumber}
          </p>
          <div className="comment">
            <Plain text={latest[field]} />
          </div>
        </div>
      ))}
      <Checkbox label={`I have read revision ${latest.revisionNumber}`} required />
    </>
  );
}
