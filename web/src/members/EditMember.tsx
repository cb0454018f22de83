import { UpdateMemberDocument, type MemberDetailFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { DialogButton } from "../ui/Dialog";
import { changedText, TextField } from "../ui/Field";
import { AccessField, accessOf, GroupsField, groupsOf, GuestField } from "./fields";

/** Sends only what was edited, so a page that was opened earlier undoes no other admin's change. */
export function EditMember({ member }: { member: MemberDetailFragment }) {
  const mutate = useMutate();
  const person = member.__typename === "User" ? member : undefined;
  const save = (form: FormData) => {
    const groups = groupsOf(form);
    return mutate(UpdateMemberDocument, {
      input: {
        memberId: member.id,
        access: accessOf(form) === member.access ? undefined : accessOf(form),
        guest: form.has("guest") === member.guest ? undefined : form.has("guest"),
        addGroups: groups.filter((group) => !member.groups.includes(group)),
        removeGroups: member.groups.filter((group) => !groups.includes(group)),
        ...(person && changedText(form, { name: person.name, email: person.email ?? "" })),
      },
    });
  };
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
      <GuestField initial={member.guest} />
      <GroupsField initial={member.groups} />
    </DialogButton>
  );
}

export function ToggleActive({ member }: { member: MemberDetailFragment }) {
  const mutate = useMutate();
  const verb = member.active ? "Deactivate" : "Reactivate";
  return (
    <DialogButton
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
