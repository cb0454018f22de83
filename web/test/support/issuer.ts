import { generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { listen } from "./net";

export const clientId = "console";

// The provider's own pages load fonts from another host.
const signInPage = `<!doctype html><title>Issuer</title>
<form method="post"><label>Name <input name="name"></label><button>Allow</button><button name="deny" value="yes">Deny</button></form>`;

/**
 * A certified OpenID Connect issuer on loopback, which signs in any name with a verified address at example.com.
 * It answers once `register` has told it where the console is.
 */
export async function startIssuer() {
  const server = createServer();
  const url = await listen(server);
  const register = (consoleUrl: string, secret?: string) => {
    const provider = newProvider(url, consoleUrl, secret);
    const answer = provider.callback();
    server.on("request", (request, response) => {
      if (request.url?.startsWith("/interaction/")) void interact(provider, request, response);
      else void answer(request, response);
    });
  };
  return { url, register, close: () => server.close().closeAllConnections() };
}

function newProvider(url: string, consoleUrl: string, secret?: string): Provider {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const hour = 3600;
  return new Provider(url, {
    clients: [
      {
        client_id: clientId,
        redirect_uris: [`${consoleUrl}/signin/callback`],
        grant_types: ["authorization_code", "refresh_token"],
        ...(secret ? { client_secret: secret } : { token_endpoint_auth_method: "none" }),
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    // A second use of a refresh token then ends the whole sign-in.
    rotateRefreshToken: true,
    clientBasedCORS: (_context, origin) => !secret && origin === consoleUrl,
    conformIdTokenClaims: false,
    claims: { profile: ["name", "preferred_username"], email: ["email", "email_verified"] },
    findAccount: (_context, name) => ({
      accountId: name,
      claims: () => ({
        sub: name,
        name,
        preferred_username: name.toLowerCase(),
        email: `${name.toLowerCase()}@example.com`,
        email_verified: true,
      }),
    }),
    renderError: (context, out) => void (context.body = out),
    ttl: { AccessToken: hour, Grant: hour, IdToken: hour, Interaction: hour, RefreshToken: hour, Session: hour },
  });
}

async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method === "GET") return void response.writeHead(200, { "Content-Type": "text/html" }).end(signInPage);
  const form = new URLSearchParams(await text(request));
  if (form.has("deny")) return provider.interactionFinished(request, response, { error: "access_denied" });
  const { params } = await provider.interactionDetails(request, response);
  const accountId = form.get("name") ?? "";
  const grant = new provider.Grant({ accountId, clientId });
  grant.addOIDCScope(String(params.scope));
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}
