import { KeyRound, Plus } from "lucide-react";
import { CreateTokenDocument, RevokeTokenDocument, TokensDocument, type WhoFragment } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { SelectField, TextField, textOf } from "../ui/Field";
import { SecretDialog } from "../ui/SecretDialog";
import { Pending } from "../ui/states";
import { exactTime, Time, useNow } from "../ui/Time";

const dayMs = 86_400_000;

export function Tokens({ member }: { member: WhoFragment }) {
  const mutate = useMutate();
  const { data, error } = useLiveQuery(TokensDocument, { memberId: member.id });
  const lapsesAt = data?.member?.singleSignOn?.tokensLapseAt;
  return (
    <Card title="Tokens" flush actions={<NewToken member={member} />}>
      {!data && <Pending error={error} />}
      <ul className="rows">
        {lapsesAt && <Lapse at={lapsesAt} />}
        {data?.tokens.length === 0 && (
          <li className="muted">There are none. A token signs in to the console and the API.</li>
        )}
        {data?.tokens.map(({ id, name, createdAt, createdBy, expiresAt }) => (
          <li key={id} className="token-row">
            <KeyRound className="muted" />
            <div className="row-main">
              <strong className="truncate">
                <Text>{name || "Unnamed"}</Text>
              </strong>
              <span className="muted small">
                Made by {createdBy.name} <Time at={createdAt} /> ·{" "}
                {expiresAt
                  ? `valid until ${exactTime(expiresAt)}`
                  : lapsesAt
                    ? "no expiry of its own"
                    : "never expires"}
              </span>
            </div>
            <DialogButton
              look="quiet"
              button="Revoke"
              name={`Revoke ${name}`}
              title="Revoke this token?"
              submit="Revoke"
              danger
              onSubmit={() => mutate(RevokeTokenDocument, { tokenId: id })}
            >
              <p>Whatever uses it is signed out, this browser too if it does. That cannot be undone.</p>
            </DialogButton>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Lapse({ at }: { at: string }) {
  return (
    <li className="muted">
      {Date.parse(at) > useNow()
        ? `Tokens stop working on ${exactTime(at)}. Each use of single sign-on puts that off.`
        : `Tokens stopped working on ${exactTime(at)}. They work again after the next use of single sign-on.`}
    </li>
  );
}

function NewToken({ member }: { member: WhoFragment }) {
  const mutate = useMutate();
  const open = useDialogs();
  const create = async (form: FormData) => {
    const days = Number(textOf(form, "days"));
    const expiresAt = days ? new Date(Date.now() + days * dayMs).toISOString() : null;
    const input = { memberId: member.id, name: textOf(form, "name"), expiresAt };
    const secret = (await mutate(CreateTokenDocument, { input })).createToken?.secret;
    if (secret) open((close) => <Secret secret={secret} person={member.__typename === "User"} onClose={close} />);
  };
  return (
    <DialogButton
      look="quiet"
      button={
        <>
          <Plus /> New token
        </>
      }
      title={`New token for ${member.name}`}
      submit="Create"
      onSubmit={create}
    >
      <TextField label="Name" name="name" hint="What it is for, so that you know which to revoke." required />
      <SelectField
        label="Expires"
        name="days"
        defaultValue={member.__typename === "Agent" ? "" : "90"}
        options={[
          ["7", "In 7 days"],
          ["30", "In 30 days"],
          ["90", "In 90 days"],
          ["365", "In a year"],
          ["", "Never"],
        ]}
      />
    </DialogButton>
  );
}

function Secret({ secret, person, onClose }: { secret: string; person: boolean; onClose: () => void }) {
  const link = `${location.origin}/#token=${encodeURIComponent(secret)}`;
  return (
    <SecretDialog
      title="Copy the token now"
      purpose="Whoever has it acts as this member."
      values={{ Token: secret, ...(person && { "Sign-in link": link }) }}
      onClose={onClose}
    />
  );
}
