import { useId } from "react";
import { GroupsDocument, SetAgentOwnersDocument } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { TextField, textOf } from "../ui/Field";
import { GroupLinks } from "./GroupLinks";

/** One group, with those that exist as suggestions. */
export function OwnersField({ initial, hint }: { initial: string | null; hint: string }) {
  const suggestions = useId();
  const groups = useLiveQuery(GroupsDocument, {}).data?.groups ?? [];
  return (
    <>
      <TextField label="Owners" name="owners" defaultValue={initial ?? ""} hint={hint} list={suggestions} />
      <datalist id={suggestions}>
        {groups.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

export function ownersOf(form: FormData): string | null {
  return textOf(form, "owners") || null;
}

export function AgentOwners({ agent }: { agent: { id: string; name: string; owners: string | null } }) {
  const mutate = useMutate();
  const edit = useViewer().can("ADMIN") && (
    <DialogButton
      look="quiet"
      button="Edit"
      name="Edit owners"
      title={`Owners of ${agent.name}`}
      submit="Save"
      onSubmit={(form) => mutate(SetAgentOwnersDocument, { input: { agentId: agent.id, owners: ownersOf(form) } })}
    >
      <OwnersField initial={agent.owners} hint="It stops working in workflows that have other owners, or none." />
    </DialogButton>
  );
  return (
    <Card title="Owners" actions={edit}>
      {agent.owners === null ? (
        <p className="muted">None. Any editor may change it, and use it in any workflow.</p>
      ) : (
        <p>
          Only editors in <GroupLinks groups={[agent.owners]} none="" /> may change it, and it works only in their
          workflows.
        </p>
      )}
    </Card>
  );
}
