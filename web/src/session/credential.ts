import type { IdTokenClaims } from "oidc-client-ts";

/** The credential's name in local storage, through which the browser's tabs share it. */
export const storageKey = "quorate.credential";

export interface Credential {
  /** Differs for each sign-in and lasts through renewals. */
  signIn: string;
  bearer: string;
  /** Set for an ID token that the issuer can renew. */
  renewal?: { refreshToken: string; profile: IdTokenClaims };
}

export function stored(): Credential | null {
  try {
    return JSON.parse(localStorage.getItem(storageKey) ?? "null") as Credential | null;
  } catch {
    return null;
  }
}
