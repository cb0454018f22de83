import { BehaviorSubject } from "rxjs";
import { messageOf } from "../api/errors";
import { randomKey } from "../api/randomKey";
import { storageKey, stored, type Credential } from "./credential";
import { callbackPath } from "./settings";

/** Renew an ID token this long before it expires. */
const renewalMarginMs = 30_000;

export interface SessionState {
  signIn: string | null;
  /** Why the last sign-in failed or ended. */
  problem?: string;
}

/** Who is signed in, shared by the browser's tabs through local storage. */
export class Session {
  readonly state = new BehaviorSubject<SessionState>({ signIn: null });
  private renewing?: Promise<void>;

  /** Takes a credential from the address, if it has one, and else from storage. */
  async start(): Promise<void> {
    addEventListener("storage", (event) => {
      if (event.key === storageKey || event.key === null) this.publish();
    });
    // A link pasted into an open tab changes only the fragment, and loads nothing.
    addEventListener("popstate", () => this.takeLink());
    this.publish();
    this.takeLink();
    if (location.pathname === callbackPath) await this.finishIssuerSignIn();
  }

  signInWithToken(secret: string): void {
    // Anything else could not be sent as a header.
    if (/^[\x21-\x7e]+$/.test(secret)) this.store({ signIn: randomKey(), bearer: secret });
    else this.signOut("That is not a token: it has spaces or unusual characters.");
  }

  signOut(problem?: string): void {
    localStorage.removeItem(storageKey);
    this.state.next({ signIn: null, problem });
  }

  /** Ends the session, unless the bearer that the server refused has been replaced since. */
  refused(bearer: string, reason: string): void {
    if (stored()?.bearer === bearer) this.signOut(`The server refused your sign-in: ${messageOf(reason)}`);
  }

  /** The value for the Authorization header, renewed first if it is about to expire. */
  async bearer(): Promise<string> {
    const credential = stored();
    if (credential?.renewal && credential.renewal.profile.exp * 1000 - Date.now() < renewalMarginMs) {
      await (this.renewing ??= this.renew(credential).finally(() => (this.renewing = undefined)));
    }
    return stored()?.bearer ?? "";
  }

  private async renew(credential: Credential): Promise<void> {
    try {
      const renewed = await (await import("./issuer")).renew(credential);
      if (stored()?.signIn === credential.signIn) this.store(renewed);
    } catch (error) {
      // The old token is sent, and the server says when it is no longer good.
      console.warn("The issuer did not renew the sign-in:", error);
    }
  }

  private takeLink(): void {
    const secret = /^#token=(.+)$/.exec(location.hash)?.[1];
    if (!secret) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    this.signInWithToken(new URLSearchParams(`token=${secret.replaceAll("+", "%2B")}`).get("token") ?? "");
  }

  private async finishIssuerSignIn(): Promise<void> {
    const answer = location.href;
    history.replaceState(null, "", "/");
    try {
      const { tokens, returnTo } = await (await import("./issuer")).finishSignIn(answer);
      history.replaceState(null, "", returnTo);
      this.store({ signIn: randomKey(), ...tokens });
    } catch (error) {
      if (!stored()) this.signOut(`Single sign-on failed: ${messageOf(error)}`);
    }
  }

  private store(credential: Credential): void {
    localStorage.setItem(storageKey, JSON.stringify(credential));
    this.publish();
  }

  private publish(): void {
    const signIn = stored()?.signIn ?? null;
    if (signIn !== this.state.value.signIn) this.state.next({ signIn });
  }
}
