import { ApolloLink } from "@apollo/client";
import { print } from "graphql";
import { from } from "rxjs";
import type { Session } from "../session/session";
import { Unreachable } from "./errors";
import { stringify } from "./rawJson";

const timeoutMs = 60_000;

/** Stands in for Apollo's HttpLink, whose JSON.stringify cannot write a RawJson. */
export function httpLink(session: Session): ApolloLink {
  async function post({ query, operationName, variables }: ApolloLink.Operation): Promise<ApolloLink.Result> {
    const body = stringify({ query: print(query), operationName, variables });
    const bearer = await session.bearer();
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
    const refusal = result.errors?.find((error) => error.extensions?.code === "UNAUTHENTICATED");
    if (refusal) session.refused(bearer, refusal.message);
    return result;
  }
  return new ApolloLink((operation) => from(post(operation)));
}
