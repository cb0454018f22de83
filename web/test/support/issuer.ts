import { createHash, randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { listen } from "./net";

export const clientId = "console";

/** So short that the console must renew a sign-in's first ID token before it uses it. */
const firstLifetime = "20s";

const signInPage = `<!doctype html><title>Issuer</title>
<form method="post"><label>Name <input name="name"></label><button>Allow</button><button name="deny" value="yes">Deny</button></form>`;

/** An OpenID Connect issuer on loopback that signs in any name, and insists on PKCE. */
export async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair("RS256");
  const keys = [{ ...(await exportJWK(publicKey)), kid: "only", alg: "RS256", use: "sig" }];
  const codes = new Map<string, { name: string; request: URLSearchParams }>();
  const refreshTokens = new Map<string, string>();

  async function tokensFor(name: string, lifetime: string, claims: object) {
    const refreshToken = randomUUID();
    refreshTokens.set(refreshToken, name);
    const idToken = await new SignJWT({ name, preferred_username: name.toLowerCase(), ...claims })
      .setProtectedHeader({ alg: "RS256", kid: "only" })
      .setIssuer(url)
      .setAudience(clientId)
      .setSubject(name)
      .setIssuedAt()
      .setExpirationTime(lifetime)
      .sign(privateKey);
    return { token_type: "Bearer", access_token: "not for Quorate", id_token: idToken, refresh_token: refreshToken };
  }

  function exchange(form: URLSearchParams) {
    const renewing = take(refreshTokens, form.get("refresh_token"));
    if (renewing) return tokensFor(renewing, "1h", { renewed: true });
    const grant = take(codes, form.get("code"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (grant?.request.get("code_challenge") !== challenge) return undefined;
    return tokensFor(grant.name, firstLifetime, { nonce: grant.request.get("nonce") });
  }

  function authorize(request: URLSearchParams, form: URLSearchParams): string {
    const back = new URL(request.get("redirect_uri") ?? "");
    back.searchParams.set("state", request.get("state") ?? "");
    if (form.has("deny")) {
      back.searchParams.set("error", "access_denied");
    } else {
      const code = randomUUID();
      codes.set(code, { name: form.get("name") ?? "", request });
      back.searchParams.set("code", code);
    }
    return back.href;
  }

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url ?? "", url);
    const form = new URLSearchParams(await text(request));
    const json = (body: object, status = 200) =>
      response
        .writeHead(status, { "Content-Type": "application/json", "Access-Control-Allow-Origin": "*" })
        .end(JSON.stringify(body));
    switch (`${request.method ?? ""} ${pathname}`) {
      case "GET /.well-known/openid-configuration":
        return json({
          issuer: url,
          authorization_endpoint: `${url}/authorize`,
          token_endpoint: `${url}/token`,
          jwks_uri: `${url}/keys`,
          id_token_signing_alg_values_supported: ["RS256"],
        });
      case "GET /keys":
        return json({ keys });
      case "GET /authorize":
        return response.writeHead(200, { "Content-Type": "text/html" }).end(signInPage);
      case "POST /authorize":
        return response.writeHead(303, { Location: authorize(searchParams, form) }).end();
      case "POST /token": {
        const tokens = await exchange(form);
        return tokens ? json(tokens) : json({ error: "invalid_grant" }, 400);
      }
      default:
        return json({ error: "not_found" }, 404);
    }
  }

  const server = createServer((request, response) => void answer(request, response));
  const url = await listen(server);
  return { url, close: () => server.close().closeAllConnections() };
}

/** Codes and refresh tokens are good once. */
function take<Value>(map: Map<string, Value>, key: string | null): Value | undefined {
  const value = map.get(key ?? "");
  map.delete(key ?? "");
  return value;
}
