import type { Access } from "../api/generated";
import { SelectField, TextField, textOf } from "../ui/Field";

const levels: (readonly [Access, string])[] = [
  ["VIEWER", "Viewer: reads"],
  ["MEMBER", "Member: starts runs, does work and decides"],
  ["EDITOR", "Editor: also changes workflows, agents and seats"],
  ["ADMIN", "Admin: also manages members and tokens"],
];

export function AccessField({ initial }: { initial: Access }) {
  return <SelectField label="Access" name="access" defaultValue={initial} options={levels} />;
}

export function accessOf(form: FormData): Access {
  return textOf(form, "access") as Access;
}

export function GroupsField({ initial = [] }: { initial?: string[] }) {
  return (
    <TextField
      label="Groups"
      name="groups"
      hint="Separated by commas. A new name makes a new group."
      defaultValue={initial.join(", ")}
    />
  );
}

export function groupsOf(form: FormData): string[] {
  return textOf(form, "groups")
    .split(",")
    .map((group) => group.trim())
    .filter(Boolean);
}

export function HandleField() {
  return (
    <TextField
      label="Handle"
      name="handle"
      hint="Workflows name the member by it. It cannot change."
      required
      autoCapitalize="none"
    />
  );
}
