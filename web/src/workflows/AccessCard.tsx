import { useState } from "react";
import { SetWorkflowAccessDocument, type WorkflowDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { GroupLinks } from "../members/GroupLinks";
import { GroupsField, groupsOf } from "../members/fields";
import { OwnersField, ownersOf } from "../members/Owners";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { Checkbox } from "../ui/Field";
import { Notice } from "../ui/Notice";

/** Who may edit, start and read a workflow. */
export function AccessCard({ workflow }: { workflow: WorkflowDetailFragment }) {
  const admin = useViewer().can("ADMIN");
  const { owners, starters, readers } = workflow.access;
  const granted = (groups: string[] | null) =>
    groups ? <GroupLinks groups={groups} none="Only owners and admins" /> : "Everyone but guests";
  return (
    <Card title="Access" note="for old runs too" actions={admin && <EditAccess workflow={workflow} />}>
      <div className="stack">
        <dl className="pairs">
          <div>
            <dt>Owners</dt>
            <dd className="row">
              <GroupLinks groups={owners === null ? [] : [owners]} none="Every editor" />
            </dd>
          </div>
          <div>
            <dt>May start it</dt>
            <dd className="row">{granted(starters)}</dd>
          </div>
          <div>
            <dt>May read all its runs</dt>
            <dd className="row">{granted(readers)}</dd>
          </div>
        </dl>
        <p className="muted small">
          Owners and admins may always start it and read its runs. Anyone may read a run that they started, have a seat
          in, or do a step of.
        </p>
        {admin && owners === null && readers !== null && (
          <Notice tone="warn">
            With no owners, any editor can seat themselves in the definition and read new runs.
          </Notice>
        )}
      </div>
    </Card>
  );
}

function EditAccess({ workflow }: { workflow: WorkflowDetailFragment }) {
  const mutate = useMutate();
  const save = (form: FormData) => {
    const grant = (name: string) => (form.has(`limit-${name}`) ? groupsOf(form, name) : null);
    const access = { owners: ownersOf(form), starters: grant("starters"), readers: grant("readers") };
    return mutate(SetWorkflowAccessDocument, { input: { workflowId: workflow.id, ...access } });
  };
  const { owners, starters, readers } = workflow.access;
  return (
    <DialogButton
      look="quiet"
      button="Edit"
      name="Edit access"
      title={`Access to ${workflow.name}`}
      submit="Save"
      onSubmit={save}
    >
      <OwnersField initial={owners} hint="Editors outside this group have a member’s rights here." />
      <GrantField name="starters" label="Starters" limit="Limit who may start it" initial={starters} />
      <GrantField name="readers" label="Readers" limit="Limit who may read all its runs" initial={readers} />
    </DialogButton>
  );
}

interface GrantProps {
  name: string;
  label: string;
  limit: string;
  /** Null when there is no limit. */
  initial: string[] | null;
}

function GrantField({ name, label, limit, initial }: GrantProps) {
  const [limited, setLimited] = useState(initial !== null);
  return (
    <>
      <Checkbox
        label={limit}
        name={`limit-${name}`}
        checked={limited}
        onChange={(event) => setLimited(event.target.checked)}
      />
      {limited && <GroupsField name={name} label={label} initial={initial ?? []} />}
    </>
  );
}
