import type { GraphiQLProps } from "graphiql";
import { type ExecutionResult, getOperationAST, OperationTypeNode, parse } from "graphql";
import { createClient, type ClientOptions, type SubscribePayload } from "graphql-ws";
import { fill, learn, recall } from "./memory.ts";

const endpoint = "/graphql";

/** A tab's own Authorization header comes before the signed-in token. */
export function withToken(written: Record<string, string> = {}): Headers {
  const headers = new Headers(written);
  const token = recall("token");
  if (token && !headers.has("Authorization")) headers.set("Authorization", `Bearer ${token}`);
  return headers;
}

interface Observer<Data> {
  next: (result: ExecutionResult<Data>) => void;
  error: (error: Error) => void;
  complete: () => void;
}

/** Subscribes on a WebSocket of its own, since each tab may be someone else. Returns the way to stop. */
export function subscribe<Data>(operation: SubscribePayload, headers: Headers, observer: Observer<Data>, options?: Partial<ClientOptions>): () => void {
  const client = createClient({
    ...options,
    url: location.origin.replace(/^http/, "ws") + endpoint,
    connectionParams: { Authorization: headers.get("Authorization") },
  });
  return client.subscribe<Data>(operation, {
    next: (result) => {
      observer.next(result as ExecutionResult<Data>);
    },
    error: (cause) => {
      if (Array.isArray(cause)) {
        observer.next({ errors: cause });
        observer.complete();
      } else {
        observer.error(new Error((cause instanceof CloseEvent && cause.reason) || "The connection to the server was lost."));
      }
    },
    complete: () => {
      observer.complete();
    },
  });
}

async function post(operation: SubscribePayload, headers: Headers): Promise<ExecutionResult> {
  headers.set("Content-Type", "application/json");
  const response = await fetch(endpoint, { method: "POST", headers, body: JSON.stringify(operation) });
  const answer = (await response.json()) as ExecutionResult;
  learn(answer.data);
  return answer;
}

/**
 * Finds the operation to run in the text itself. GraphiQL reads a tab a moment after it opens,
 * and until then gives the name and syntax tree of the tab before.
 */
function chosenOperation({ query, operationName }: SubscribePayload) {
  try {
    const document = parse(query);
    return getOperationAST(document, operationName) ?? getOperationAST(document);
  } catch {
    return null; // The server says what is wrong with it.
  }
}

type Fetcher = GraphiQLProps["fetcher"];

export const fetcher: Fetcher = (params, options) => {
  // The schema needs no token, and must load even while the open tab's placeholders have no value.
  if (params.operationName === "IntrospectionQuery") return post(params, new Headers());

  const chosen = chosenOperation(params);
  const operationName = chosen ? chosen.name?.value : params.operationName;
  let operation: SubscribePayload, headers: Headers;
  try {
    operation = { ...params, operationName, variables: fill((params.variables ?? {}) as Record<string, unknown>) };
    headers = withToken(fill((options?.headers ?? {}) as Record<string, string>));
  } catch (error) {
    return Promise.resolve({ errors: [{ message: (error as Error).message }] }) as ReturnType<Fetcher>;
  }
  if (chosen?.operation !== OperationTypeNode.SUBSCRIPTION) return post(operation, headers);
  return {
    subscribe: (observer: Observer<unknown>) => ({ unsubscribe: subscribe(operation, headers, observer) }),
  } as ReturnType<Fetcher>;
};
