import { Plus } from "lucide-react";
import { useId } from "react";
import { AnyMembersDocument, GroupsDocument, UpdateMemberDocument } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { TextField, textOf } from "../ui/Field";
import { useFilters } from "../ui/filters";
import { MemberPicker, pickedMember } from "../ui/MemberPicker";
import { Pending } from "../ui/states";
import { count } from "../ui/words";

/** The groups. Choosing one narrows the list of members to it. */
export function Groups() {
  const { can } = useViewer();
  const filters = useFilters();
  const chosen = filters.get("group");
  const { data, error } = useLiveQuery(GroupsDocument, {});
  const names = data?.groups.map(({ name }) => name) ?? [];

  return (
    <Card title="Groups" flush actions={can("ADMIN") && <AddToGroup names={names} chosen={chosen} />}>
      {!data && <Pending error={error} />}
      {data?.groups.length === 0 && (
        <p className="muted padded">There are none yet. A review can ask for approvals from a group.</p>
      )}
      <ul className="picks">
        {data?.groups.map(({ name, memberCount }) => (
          <li key={name}>
            <button
              aria-pressed={name === chosen}
              onClick={() => filters.set({ group: name === chosen ? undefined : name })}
            >
              <span className="row between">
                <Text>{name}</Text> <span className="muted small">{count(memberCount, "member")}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function AddToGroup({ names, chosen }: { names: string[]; chosen?: string }) {
  const mutate = useMutate();
  const list = useId();
  const add = (form: FormData) =>
    mutate(UpdateMemberDocument, { input: { memberId: pickedMember(form), addGroups: [textOf(form, "group")] } });
  return (
    <DialogButton
      look="quiet"
      button={
        <>
          <Plus /> Add to a group
        </>
      }
      title="Add a member to a group"
      submit="Add"
      onSubmit={add}
    >
      <TextField
        label="Group"
        name="group"
        hint="A new name makes a new group."
        required
        list={list}
        defaultValue={chosen}
      />
      <datalist id={list}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <MemberPicker
        legend="Member"
        query={AnyMembersDocument}
        variables={{}}
        choicesIn={({ members }) => ({ nodes: members.nodes, hasMore: members.pageInfo.hasNextPage })}
      />
    </DialogButton>
  );
}
