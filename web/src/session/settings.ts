/** Where the OpenID Connect issuer sends the browser back to. */
export const callbackPath = "/signin/callback";

export interface IssuerSettings {
  issuer: string;
  clientId: string;
  scopes: string;
  /** More parameters for the authorization request. */
  parameters?: Record<string, string>;
  /** The server's stand-in for the issuer's token endpoint, which adds the client's secret. */
  tokenEndpoint?: string;
}

/** The server's OpenID Connect issuer, or null when it has none. */
export async function issuerSettings(): Promise<IssuerSettings | null> {
  const response = await fetch("/signin.json");
  if (!response.ok) throw new Error(`the server answered ${response.status} for its sign-in settings`);
  const settings = (await response.json()) as IssuerSettings | { issuer?: undefined };
  return settings.issuer ? settings : null;
}
