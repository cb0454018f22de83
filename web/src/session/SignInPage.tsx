import { useEffect, useState } from "react";
import { messageOf } from "../api/errors";
import { Field, textOf } from "../ui/Field";
import { Logo } from "../ui/Logo";
import { Notice } from "../ui/Notice";
import { useTitle } from "../ui/PageHeader";
import type { Session } from "./session";
import { issuerSettings, type IssuerSettings } from "./settings";

export function SignInPage({ session, problem }: { session: Session; problem?: string }) {
  useTitle("Sign in");
  const [settings, setSettings] = useState<IssuerSettings | null>(null);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    issuerSettings().then(setSettings, (error: unknown) =>
      setFailure(`The sign-in settings did not load: ${messageOf(error)}`),
    );
  }, []);

  const leaveForIssuer = () => {
    import("./issuer")
      .then((issuer) => issuer.beginSignIn())
      .catch((error: unknown) => setFailure(`Single sign-on failed: ${messageOf(error)}`));
  };

  return (
    <main className="sign-in">
      <div className="card padded stack">
        <Logo />
        <div>
          <h1>Sign in to Quorate</h1>
          <p className="muted">Agents do the work. You sign it off.</p>
        </div>
        {(failure ?? problem) && <Notice tone="bad">{failure ?? problem}</Notice>}
        {settings && (
          <>
            <button className="button primary" onClick={leaveForIssuer}>
              Continue with single sign-on
            </button>
            <p className="divider">or</p>
          </>
        )}
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            session.signInWithToken(textOf(new FormData(event.currentTarget), "token"));
          }}
        >
          <Field
            label="Token"
            hint="An admin can make one for you. The server prints the first admin’s when it first starts."
          >
            {(control) => <input {...control} name="token" type="password" autoComplete="off" required />}
          </Field>
          <button className={settings ? "button" : "button primary"}>Sign in</button>
        </form>
      </div>
    </main>
  );
}
