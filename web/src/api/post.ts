import type { ApolloLink } from "@apollo/client";
import { Unreachable } from "./errors";

const timeoutMs = 60_000;

/** Sends one operation, as JSON text. Throws Unreachable when it gets no GraphQL answer. */
export async function post(body: string, bearer: string): Promise<ApolloLink.Result> {
  const result = await fetch("/graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "application/json", Authorization: `Bearer ${bearer}` },
    body,
    signal: AbortSignal.timeout(timeoutMs),
  })
    .then((response) => response.json() as Promise<ApolloLink.Result>)
    .catch(() => undefined);
  // A proxy's error page is not the server's answer, even when it is JSON.
  if (!result?.data && !result?.errors) throw new Unreachable();
  return result;
}

/** Why the server refused the credential, if it did. */
export function refusalIn(result: ApolloLink.Result): string | undefined {
  return result.errors?.find((error) => error.extensions?.code === "UNAUTHENTICATED")?.message;
}
