import { messageOf, Unreachable } from "../api/errors";
import { post, refusalIn } from "../api/post";

/** The secret in a sign-in link or its fragment, if there is one. */
export function secretInLink(link: string): string | undefined {
  const encoded = /#token=([^\s>"')]+)/.exec(link)?.[1];
  return encoded && (new URLSearchParams(`token=${encoded.replaceAll("+", "%2B")}`).get("token") ?? undefined);
}

/** Asks the server about a token. Returns why it cannot sign in, or undefined if it can. */
export async function tokenProblem(secret: string): Promise<string | undefined> {
  // Anything else could not be sent as a header.
  if (!/^[\x21-\x7e]+$/.test(secret)) return "That is not a token: it has spaces or unusual characters.";
  try {
    const result = await post(JSON.stringify({ query: "{ viewer { id } }" }), secret);
    const refusal = refusalIn(result);
    if (refusal) return `That sign-in was refused. ${messageOf(refusal)}`;
    return result.errors?.[0] && messageOf(result.errors[0].message);
  } catch (error) {
    if (error instanceof Unreachable) return error.message;
    throw error;
  }
}
