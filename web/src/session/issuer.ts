import { ErrorResponse, OidcClient, WebStorageStateStore, type SigninResponse } from "oidc-client-ts";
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
    extraQueryParams: settings.parameters,
    metadataSeed: settings.tokenEndpoint ? { token_endpoint: location.origin + settings.tokenEndpoint } : undefined,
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

/** A credential that the issuer will not renew comes back without its renewal, so that it is not asked again. */
export async function renew(credential: Credential): Promise<Credential> {
  const { signIn, bearer, renewal } = credential;
  if (!renewal) return credential;
  const { refreshToken, profile } = renewal;
  try {
    const response = await (
      await client()
    ).useRefreshToken({
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the library exports only the type
      state: { refresh_token: refreshToken, id_token: bearer, session_state: null, profile },
    });
    return { signIn, ...tokensOf(response, refreshToken) };
  } catch (error) {
    if (error instanceof ErrorResponse && error.error === "invalid_grant") return { signIn, bearer };
    throw error;
  }
}

function tokensOf(response: SigninResponse, lastRefreshToken?: string): Tokens {
  if (!response.id_token) throw new Error("the issuer gave no ID token");
  const { profile } = response;
  const refreshToken = response.refresh_token ?? lastRefreshToken;
  return { bearer: response.id_token, renewal: refreshToken ? { refreshToken, profile } : undefined };
}
