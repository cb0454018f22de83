import { GroupsDocument, type Access } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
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

/** Groups that exist are ticked and never typed, since a name may hold a comma. */
export function GroupsField({ initial = [] }: { initial?: string[] }) {
  const existing = useLiveQuery(GroupsDocument, {}).data?.groups.map(({ name }) => name) ?? [];
  const names = [...new Set([...initial, ...existing])];
  return (
    <>
      {names.length > 0 && (
        <fieldset className="field">
          <legend>Groups</legend>
          <div className="chips">
            {names.map((name) => (
              <label key={name}>
                <input type="checkbox" name="group" value={name} defaultChecked={initial.includes(name)} />
                <Text>{name}</Text>
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <TextField label="New groups" name="newGroups" hint="Separated by commas." />
    </>
  );
}

export function groupsOf(form: FormData): string[] {
  const typed = textOf(form, "newGroups").split(",");
  return [...(form.getAll("group") as string[]), ...typed.map((group) => group.trim()).filter(Boolean)];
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
