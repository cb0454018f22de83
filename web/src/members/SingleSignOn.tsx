import { useEffect, useState } from "react";
import {
  LinkMemberDocument,
  UnlinkMemberDocument,
  type MemberDetailFragment,
  type SignOnFragment,
} from "../api/generated";
import { useMutate } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { issuerSettings } from "../session/settings";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { TextField, textOf } from "../ui/Field";
import { Time } from "../ui/Time";

/** A member's link to the issuer. With no link, only an admin of a server that has an issuer sees it. */
export function SingleSignOn({ member }: { member: MemberDetailFragment }) {
  const admin = useViewer().can("ADMIN");
  const [offered, setOffered] = useState(false);
  useEffect(() => {
    issuerSettings().then(
      (settings) => setOffered(settings !== null),
      () => setOffered(false),
    );
  }, []);
  const link = member.singleSignOn;
  if (!link && !(admin && offered)) return null;
  return (
    <Card title="Single sign-on" actions={admin && (link ? <Unlink member={member} /> : <Link member={member} />)}>
      {link ? <Account link={link} /> : <p className="muted">Not linked. Signing in would make a new member.</p>}
    </Card>
  );
}

function Account({ link: { issuer, subject, linkEmail, lastSignInAt } }: { link: SignOnFragment }) {
  if (linkEmail) {
    return (
      <p>
        Waiting for the first sign-in with the verified address <Text>{linkEmail}</Text>.
      </p>
    );
  }
  return (
    <dl className="pairs">
      <div>
        <dt>Issuer</dt>
        <dd>{issuer}</dd>
      </div>
      <div>
        <dt>Subject</dt>
        <dd>
          <Text>{subject ?? ""}</Text>
        </dd>
      </div>
      <div>
        <dt>Last sign-in</dt>
        <dd>{lastSignInAt ? <Time at={lastSignInAt} /> : "None recorded"}</dd>
      </div>
    </dl>
  );
}

function Link({ member }: { member: MemberDetailFragment }) {
  const mutate = useMutate();
  const link = (form: FormData) => {
    const subject = textOf(form, "subject");
    const account = subject ? { subject } : { email: textOf(form, "email") };
    return mutate(LinkMemberDocument, { input: { memberId: member.id, ...account } });
  };
  return (
    <DialogButton look="quiet" button="Link" title={`Link ${member.name}`} submit="Link" onSubmit={link}>
      <TextField
        label="Email"
        name="email"
        type="email"
        hint="Whoever first signs in with this address, verified by the issuer, becomes this member."
        defaultValue={(member.__typename === "User" && member.email) || ""}
      />
      <TextField
        label="Subject"
        name="subject"
        hint="The account’s ID at the issuer. If given, it replaces the email."
      />
    </DialogButton>
  );
}

function Unlink({ member }: { member: MemberDetailFragment }) {
  const mutate = useMutate();
  return (
    <DialogButton
      look="quiet"
      button="Unlink"
      title={`Unlink ${member.name}?`}
      submit="Unlink"
      danger
      onSubmit={() => mutate(UnlinkMemberDocument, { memberId: member.id })}
    >
      <p>
        The account’s next sign-in makes a new member. This member’s tokens no longer lapse, and are revoked if they
        have. To keep someone out, deactivate them instead.
      </p>
    </DialogButton>
  );
}
