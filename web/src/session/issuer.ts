import { OidcClient, WebStorageStateStore, type SigninResponse } from "oidc-client-ts";
import type { Credential } from "./credential";
import { callbackPath, issuerSettings } from "./settings";

type Tokens = Omit<Credential, "signIn">;

async function client(): Promise<OidcClient> {
  const settings = await issuerSettings();
  if (!settings) throw new Error("the server has no OpenID Connect issuer");
  return new OidcClient({
    authority: settings.issuer,
    client_id: settings.clientId,
    scope: settings.scopes,
    redirect_uri: location.origin + callbackPath,
    stateStore: new WebStorageStateStore({ store: sessionStorage }),
    requestTimeoutInSeconds: 15,
  });
}

/** Leaves for the issuer: the authorization code flow, with PKCE. */
export async function beginSignIn(): Promise<void> {
  if (!isSecureContext) throw new Error("it needs the console to be served over HTTPS");
  const request = await (
    await client()
  ).createSigninRequest({ state: location.pathname + location.search, nonce: crypto.randomUUID() });
  location.assign(request.url);
}

export async function finishSignIn(answer: string): Promise<{ tokens: Tokens; returnTo: string }> {
  const response = await (await client()).processSigninResponse(answer);
  return { tokens: tokensOf(response), returnTo: location.origin + String(response.userState) };
}

export async function renew(credential: Credential): Promise<Credential> {
  if (!credential.renewal) return credential;
  const { refreshToken, profile } = credential.renewal;
  const response = await (
    await client()
  ).useRefreshToken({
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the library exports only the type
    state: { refresh_token: refreshToken, id_token: credential.bearer, session_state: null, profile },
  });
  return { signIn: credential.signIn, ...tokensOf(response, refreshToken) };
}

function tokensOf(response: SigninResponse, lastRefreshToken?: string): Tokens {
  if (!response.id_token) throw new Error("the issuer gave no ID token");
  const { profile } = response;
  const refreshToken = response.refresh_token ?? lastRefreshToken;
  return { bearer: response.id_token, renewal: refreshToken ? { refreshToken, profile } : undefined };
}
