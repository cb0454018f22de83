import type { TypedDocumentNode } from "@apollo/client";
import { useState } from "react";
import type { ChoicesFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { Member } from "./Member";
import { Pending } from "./states";
import { useDebounced } from "./useDebounced";

interface Props<Data, Variables> {
  legend: string;
  /** Lists the members to offer. It also takes `search`. */
  query: TypedDocumentNode<Data, Variables>;
  variables: NoInfer<Omit<Variables, "search">>;
  choicesIn: (data: Data) => Omit<ChoicesFragment, "__typename"> | undefined;
  /** Who is offered, if it is not everyone. */
  hint?: string;
}

/** Chooses a member, as the form's `member` field. */
export function MemberPicker<Data, Variables extends { search?: string | null }>(props: Props<Data, Variables>) {
  const { legend, query, variables, choicesIn, hint } = props;
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed.trim()) || null;
  const { data, error } = useLiveQuery(query, { ...variables, search } as Variables);
  const choices = data === undefined ? undefined : (choicesIn(data) ?? { nodes: [], hasMore: false });
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <input
        type="search"
        aria-label="Search members"
        placeholder="Search by name, handle or email"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <div className="choices">
        {!choices && <Pending error={error} />}
        {choices?.nodes.length === 0 && (
          <p className="muted padded">{search ? "Nobody matches." : "There is nobody to choose."}</p>
        )}
        {choices?.nodes.map((member) => (
          <label key={member.id}>
            <input type="radio" name="member" value={member.id} required />
            <Member member={member} />
            <span className="muted small truncate">
              <Text>{[member.handle, ...member.groups].join(" · ")}</Text>
            </span>
          </label>
        ))}
      </div>
      {(hint !== undefined || choices?.hasMore) && (
        <p className="hint">
          {hint} {choices?.hasMore && "Search to find more."}
        </p>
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
