import { GroupsDocument, type Access } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { Checkbox, SelectField, TextField, textOf } from "../ui/Field";
import { label as inWords } from "../ui/words";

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

export function GuestField({ initial = false }: { initial?: boolean }) {
  const label = "Guest: sees only their own runs, and the workflows that list a group of theirs";
  return <Checkbox label={label} name="guest" defaultChecked={initial} />;
}

/** A member's access level in words. */
export function accessLabel({ access, guest }: { access: Access; guest: boolean }): string {
  return guest ? `${inWords(access)}, guest` : inWords(access);
}

interface GroupsProps {
  initial?: string[];
  name?: string;
  label?: string;
}

/** Groups that exist are ticked and never typed, since a name may hold a comma. */
export function GroupsField({ initial = [], name: field = "groups", label = "Groups" }: GroupsProps) {
  const existing = useLiveQuery(GroupsDocument, {}).data?.groups.map(({ name }) => name) ?? [];
  const names = [...new Set([...initial, ...existing])];
  return (
    <>
      {names.length > 0 && (
        <fieldset className="field">
          <legend>{label}</legend>
          <div className="chips">
            {names.map((name) => (
              <label key={name}>
                <input type="checkbox" name={field} value={name} defaultChecked={initial.includes(name)} />
                <Text>{name}</Text>
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <TextField label={`New ${label.toLowerCase()}`} name={`new-${field}`} hint="Separated by commas." />
    </>
  );
}

export function groupsOf(form: FormData, field = "groups"): string[] {
  const typed = textOf(form, `new-${field}`).split(",");
  return [...(form.getAll(field) as string[]), ...typed.map((group) => group.trim()).filter(Boolean)];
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
