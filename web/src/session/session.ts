import { BehaviorSubject } from "rxjs";
import { messageOf } from "../api/errors";
import { randomKey } from "../api/randomKey";
import { storageKey, stored, type Credential } from "./credential";
import { issuerProblem } from "./problems";
import { needsRenewal, renewOnce } from "./renewal";
import { callbackPath } from "./settings";
import { secretInLink, tokenProblem } from "./token";

export interface SessionState {
  signIn: string | null;
  /** Why the last sign-in failed or ended. One that fails leaves whoever was signed in as they were. */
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
    addEventListener("popstate", () => void this.takeLink());
    this.publish();
    await this.takeLink();
    if (location.pathname === callbackPath) await this.finishIssuerSignIn();
  }

  /** Takes a token or a sign-in link. It replaces the present sign-in only once the server has accepted it. */
  async signInWithToken(pasted: string): Promise<void> {
    const secret = secretInLink(pasted) ?? pasted;
    const problem = await tokenProblem(secret);
    if (problem) this.report(problem);
    else this.store({ signIn: randomKey(), bearer: secret });
  }

  /** Shows a problem, or takes it away, and leaves the sign-in as it is. */
  report(problem?: string): void {
    this.state.next({ signIn: this.state.value.signIn, problem });
  }

  signOut(problem?: string): void {
    localStorage.removeItem(storageKey);
    this.state.next({ signIn: null, problem });
  }

  /** Ends the session, unless the bearer that the server refused has been replaced since. */
  refused(bearer: string, reason: string): void {
    if (stored()?.bearer === bearer) this.signOut(`You have been signed out. ${messageOf(reason)}`);
  }

  /** The value for the Authorization header, renewed first if it is about to expire. */
  async bearer(): Promise<string> {
    const credential = stored();
    if (credential && needsRenewal(credential)) {
      this.renewing ??= renewOnce(credential, () => this.renew(credential)).finally(() => (this.renewing = undefined));
      await this.renewing;
    }
    return stored()?.bearer ?? "";
  }

  /** Reports whether it replaced the stored credential. If not, the old token is sent until the server refuses it. */
  private async renew(credential: Credential): Promise<boolean> {
    try {
      const renewed = await (await import("./issuer")).renew(credential);
      if (stored()?.signIn !== credential.signIn) return false;
      this.store(renewed);
      return true;
    } catch (error) {
      console.warn("The issuer did not renew the sign-in:", error);
      return false;
    }
  }

  private async takeLink(): Promise<void> {
    const fragment = location.hash;
    if (!secretInLink(fragment)) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    await this.signInWithToken(fragment);
  }

  private async finishIssuerSignIn(): Promise<void> {
    const answer = location.href;
    history.replaceState(null, "", "/");
    try {
      const { tokens, returnTo } = await (await import("./issuer")).finishSignIn(answer);
      history.replaceState(null, "", returnTo);
      const problem = await tokenProblem(tokens.bearer);
      if (problem) this.report(problem);
      else this.store({ signIn: randomKey(), ...tokens });
    } catch (error) {
      // The issuer's refusal carries the page that was asked for, so that the next try still leads there.
      const wanted = error instanceof Error && "state" in error ? error.state : undefined;
      if (typeof wanted === "string") history.replaceState(null, "", location.origin + wanted);
      if (!stored()) this.report(issuerProblem(error));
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
