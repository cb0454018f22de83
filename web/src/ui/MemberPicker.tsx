import { useState } from "react";
import { MemberChoicesDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Member } from "./Member";
import { Pending } from "./states";
import { useDebounced } from "./useDebounced";

interface Props {
  legend: string;
  /** IDs of members not to offer. */
  except?: string[];

  /** Also offers those who can only read. */
  viewers?: boolean;
}

/** Chooses an active member, as the form's `member` field. */
export function MemberPicker({ legend, except = [], viewers }: Props) {
  const [search, setSearch] = useState("");
  const { data, error } = useLiveQuery(MemberChoicesDocument, { search: useDebounced(search.trim()) || null });
  const choices = data?.members.nodes.filter(
    (member) => member.active && (viewers || member.access !== "VIEWER") && !except.includes(member.id),
  );
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <input
        type="search"
        aria-label="Search members"
        placeholder="Search by name or handle"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className="choices">
        {!choices && <Pending error={error} />}
        {choices?.length === 0 && <p className="muted padded">Nobody matches.</p>}
        {choices?.map((member) => (
          <label key={member.id}>
            <input type="radio" name="member" value={member.id} required />
            <Member member={member} />
            <span className="muted small truncate">{[member.handle, ...member.groups].join(" · ")}</span>
          </label>
        ))}
      </div>
      {data && data.members.totalCount > data.members.nodes.length && (
        <p className="hint">There are more members. Search to find them.</p>
      )}
    </fieldset>
  );
}

/** The ID that a MemberPicker in the form holds. */
export function pickedMember(form: FormData): string {
  const id = form.get("member");
  if (typeof id !== "string") throw new Error("Choose a member.");
  return id;
}
