import { useState } from "react";
import {
  AwayDocument,
  PeopleDocument,
  SetAwayDocument,
  type AbsenceFragment,
  type WhoFragment,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { SelectField, textOf, TimeField, timeOf } from "../ui/Field";
import { Member } from "../ui/Member";
import { MemberPicker, pickedMember } from "../ui/MemberPicker";
import { Pending } from "../ui/states";
import { useNow, zonedTime } from "../ui/Time";

/** A person's present or coming absence. They and admins change it. */
export function Away({ member }: { member: WhoFragment }) {
  const viewer = useViewer();
  const { data, error } = useLiveQuery(AwayDocument, { id: member.id });
  const away = data?.member?.__typename === "User" ? data.member.away : null;
  const mayEdit = member.active && viewer.can(viewer.member.id === member.id ? "MEMBER" : "ADMIN");
  if (!mayEdit && !away) return null;
  return (
    <Card title="Away" actions={mayEdit && data && <AwayActions member={member} away={away} />}>
      {!data && <Pending error={error} />}
      {data && !away && <p className="muted">No absence is planned.</p>}
      {away && (
        <dl className="pairs">
          <div>
            <dt>From</dt>
            <dd>{zonedTime(away.from)}</dd>
          </div>
          <div>
            <dt>Until</dt>
            <dd>{zonedTime(away.until)}</dd>
          </div>
          <div>
            <dt>Delegate</dt>
            <dd className="row">{away.delegate ? <Member member={away.delegate} /> : "Nobody"}</dd>
          </div>
        </dl>
      )}
    </Card>
  );
}

/** Shows nothing for an absence that has not begun. */
export function AwayBadge({ away }: { away: { from: string } | null }) {
  // The clock that useNow reads lags by some seconds.
  const soon = useNow() + 60_000;
  return away && Date.parse(away.from) < soon && <span className="badge warn">Away</span>;
}

interface Props {
  member: WhoFragment;
  away: AbsenceFragment | null;
}

const someoneElse = "choose";

function AwayActions({ member, away }: Props) {
  const mutate = useMutate();
  const memberId = member.id;
  const save = (form: FormData) => {
    const delegate = textOf(form, "delegate");
    const delegateId = delegate === someoneElse ? pickedMember(form) : delegate || null;
    const input = { memberId, from: timeOf(form, "from"), until: timeOf(form, "until"), delegateId };
    return mutate(SetAwayDocument, { input });
  };
  return (
    <div className="row snug">
      {away && (
        <DialogButton
          look="quiet"
          button="End"
          name="End the absence"
          title="End this absence?"
          submit="End it"
          onSubmit={() => mutate(SetAwayDocument, { input: { memberId } })}
        >
          <p>Seats that have gone to the delegate stay with them.</p>
        </DialogButton>
      )}
      <DialogButton
        look="quiet"
        button={away ? "Edit" : "Plan an absence"}
        name={away ? "Edit the absence" : undefined}
        title={`${member.name}’s absence`}
        submit="Save"
        onSubmit={save}
      >
        <div className="field-pair">
          <TimeField label="From" name="from" initial={away?.from} hint="Now, if it is empty." />
          <TimeField label="Until" name="until" initial={away?.until} required />
        </div>
        <DelegateField member={member} away={away} />
      </DialogButton>
    </div>
  );
}

function DelegateField({ member, away }: Props) {
  const present = away?.delegate;
  const [choice, setChoice] = useState(present?.id ?? "");
  return (
    <>
      <SelectField
        label="Delegate"
        name="delegate"
        hint="Seats at open reviews go to the delegate, where a hand-over is allowed, and do not come back."
        options={[
          ["", "Nobody"],
          ...(present ? [[present.id, present.name] as const] : []),
          [someoneElse, "Choose a person…"],
        ]}
        value={choice}
        onChange={(event) => setChoice(event.target.value)}
      />
      {choice === someoneElse && (
        <MemberPicker
          legend="Person"
          query={PeopleDocument}
          variables={{}}
          choicesIn={({ members: { nodes, pageInfo } }) => ({
            nodes: nodes.filter(({ id, active, access }) => id !== member.id && active && access !== "VIEWER"),
            hasMore: pageInfo.hasNextPage,
          })}
        />
      )}
    </>
  );
}
