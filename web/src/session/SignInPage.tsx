import { useEffect, useState } from "react";
import { Field, textOf } from "../ui/Field";
import { Logo } from "../ui/Logo";
import { Notice } from "../ui/Notice";
import { useTitle } from "../ui/PageHeader";
import { issuerProblem } from "./problems";
import type { Session } from "./session";
import { issuerSettings, type IssuerSettings } from "./settings";

export function SignInPage({ session, problem }: { session: Session; problem?: string }) {
  useTitle("Sign in");
  const [settings, setSettings] = useState<IssuerSettings | null>(null);
  useEffect(() => {
    issuerSettings().then(setSettings, () => session.report("The server cannot be reached. Reload to try again."));
  }, [session]);

  const leaveForIssuer = () => {
    import("./issuer")
      .then((issuer) => issuer.beginSignIn())
      .catch((error: unknown) => session.report(issuerProblem(error)));
  };

  return (
    <main className="sign-in">
      <div className="card padded stack">
        <Logo />
        <div>
          <h1>Sign in to Quorate</h1>
          <p className="muted">Agents do the work. You sign it off.</p>
        </div>
        {problem && <Notice tone="bad">{problem}</Notice>}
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
            void session.signInWithToken(textOf(new FormData(event.currentTarget), "token"));
          }}
        >
          <Field
            label="Token"
            hint="Paste a token or a sign-in link. An admin can make one for you. The server prints the first admin’s when it first starts."
          >
            {(control) => <input {...control} name="token" type="password" autoComplete="off" required />}
          </Field>
          <button className={settings ? "button" : "button primary"}>Sign in</button>
        </form>
      </div>
    </main>
  );
}
