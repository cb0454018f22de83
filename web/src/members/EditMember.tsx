import { useState } from "react";
import { UpdateAgentDocument, UpdateMemberDocument, type MemberDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { DialogButton } from "../ui/Dialog";
import { TextAreaField, TextField, textOf } from "../ui/Field";
import { AccessField, accessOf, GroupsField, groupsOf } from "./fields";

type Agent = Extract<MemberDetailFragment, { __typename: "Agent" }>;

export function EditMember({ member }: { member: MemberDetailFragment }) {
  const mutate = useMutate();
  const person = member.__typename === "User" ? member : undefined;
  const save = (form: FormData) =>
    mutate(UpdateMemberDocument, {
      input: {
        memberId: member.id,
        access: accessOf(form),
        groups: groupsOf(form),
        ...(person && { name: textOf(form, "name"), email: textOf(form, "email") }),
      },
    });
  return (
    <DialogButton
      look="quiet"
      button="Edit"
      name="Edit profile"
      title={`Edit ${member.name}`}
      submit="Save"
      onSubmit={save}
    >
      {person && <TextField label="Name" name="name" required defaultValue={person.name} />}
      {person && <TextField label="Email" name="email" type="email" defaultValue={person.email ?? ""} />}
      <AccessField initial={member.access} />
      <GroupsField initial={member.groups} />
    </DialogButton>
  );
}

export function EditAgent({ agent }: { agent: Agent }) {
  const mutate = useMutate();
  const save = (form: FormData) =>
    mutate(UpdateAgentDocument, {
      input: {
        agentId: agent.id,
        expectedRevision: Number(textOf(form, "revision")),
        name: textOf(form, "name"),
        description: textOf(form, "description"),
        instructions: textOf(form, "instructions"),
      },
    });
  return (
    <DialogButton
      look="quiet"
      button="Edit"
      name="Edit instructions"
      title={`Edit ${agent.name}`}
      submit="Save"
      onSubmit={save}
    >
      <AgentFields agent={agent} />
    </DialogButton>
  );
}

function AgentFields({ agent }: { agent: Agent }) {
  // The edit is of the revision that was there when the dialog opened.
  const [opened] = useState(agent);
  return (
    <>
      <input type="hidden" name="revision" value={opened.revisionNumber} />
      <TextField label="Name" name="name" required defaultValue={opened.name} />
      <TextField label="Description" name="description" defaultValue={opened.description} />
      <TextAreaField
        label="Instructions"
        name="instructions"
        hint="Runs in flight keep the instructions that they started with."
        rows={8}
        defaultValue={opened.instructions}
      />
    </>
  );
}

export function ToggleActive({ member }: { member: MemberDetailFragment }) {
  const mutate = useMutate();
  const verb = member.active ? "Deactivate" : "Reactivate";
  return (
    <DialogButton
      key={verb}
      button={verb}
      title={`${verb} ${member.name}?`}
      submit={verb}
      danger={member.active}
      onSubmit={() => mutate(UpdateMemberDocument, { input: { memberId: member.id, active: !member.active } })}
    >
      <p>
        {member.active
          ? "They can no longer sign in or be given work. Their decisions stand, and runs that need them show as stuck."
          : "They can sign in and be given work again."}
      </p>
    </DialogButton>
  );
}
