import { stored, type Credential } from "./credential";

/** Renew an ID token this long before it expires. */
const renewalMarginMs = 30_000;

/** Longer than one tab's write to local storage takes to show in the others. */
const storageDelayMs = 5000;

export function needsRenewal({ renewal }: Credential): boolean {
  return renewal !== undefined && renewal.profile.exp * 1000 - Date.now() < renewalMarginMs;
}

/**
 * Calls `renew` unless another tab renews the credential first. `renew` reports whether it stored a new one.
 *
 * Issuers take a second use of a refresh token for theft, and end the sign-in. So tabs share a lock for each
 * credential. A lock can pass to the next tab before that tab sees the new credential in storage, so the tab
 * that renewed keeps the lock a while, and the others stop waiting as soon as they see the change.
 */
export async function renewOnce(credential: Credential, renew: () => Promise<boolean>): Promise<void> {
  const isCurrent = () => JSON.stringify(stored()) === JSON.stringify(credential);
  const waiting = new AbortController();
  const { signal } = waiting;
  addEventListener("storage", () => isCurrent() || waiting.abort(), { signal });
  await new Promise<void>((done) => {
    const holdLock = async () => {
      const renewed = isCurrent() && (await renew());
      done();
      if (renewed) await new Promise((release) => setTimeout(release, storageDelayMs));
    };
    const name = `quorate.renewal ${credential.signIn} ${credential.renewal?.profile.exp ?? ""}`;
    // This rejects when the wait is aborted.
    navigator.locks.request(name, { signal }, holdLock).catch(() => done());
  });
  waiting.abort();
}
