import { ApolloLink } from "@apollo/client";
import { print } from "graphql";
import { from } from "rxjs";
import type { Session } from "../session/session";
import { post, refusalIn } from "./post";
import { stringify } from "./rawJson";

/** Stands in for Apollo's HttpLink, whose JSON.stringify cannot write a RawJson. */
export function httpLink(session: Session): ApolloLink {
  async function send({ query, operationName, variables }: ApolloLink.Operation): Promise<ApolloLink.Result> {
    const body = stringify({ query: print(query), operationName, variables });
    const bearer = await session.bearer();
    const result = await post(body, bearer);
    const refusal = refusalIn(result);
    if (refusal) session.refused(bearer, refusal);
    return result;
  }
  return new ApolloLink((operation) => from(send(operation)));
}
