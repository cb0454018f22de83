import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { skipToken, useQuery } from "@apollo/client/react";
import { createContext, useEffect, useEffectEvent, useState } from "react";
import { filter, repeat, retry, tap, timer } from "rxjs";
import { useProvided } from "../ui/useProvided";
import type { Connection } from "./connection";
import { isTransient } from "./errors";

export const ConnectionContext = createContext<Connection | null>(null);

export function useConnection(): Connection {
  return useProvided(ConnectionContext);
}

export interface Loaded<Data> {
  data: Data | undefined;
  error: unknown;
}

/**
 * A query that every refresh reads again. The last answer stays through a brief failure, but is never shown for
 * other variables. A list that only grows passes a `subject` that leaves out its length, and so stays while it does.
 * Null variables turn it off.
 */
export function useLiveQuery<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
  subject = JSON.stringify(variables),
): Loaded<Data> {
  const connection = useConnection();
  const { data, error } = useQuery(
    query,
    variables === null
      ? skipToken
      : {
          variables,
          fetchPolicy: "cache-and-network",
          nextFetchPolicy: (_, { reason, initialFetchPolicy }) =>
            reason === "variables-changed" ? initialFetchPolicy : "cache-first",
          notifyOnNetworkStatusChange: false,
        },
  );
  useEffect(() => {
    if (isTransient(error)) connection.refreshLater();
  }, [connection, error]);
  const [last, setLast] = useState({ subject, data });
  if (data !== undefined && (data !== last.data || subject !== last.subject)) setLast({ subject, data });
  const lasting = error !== undefined && !isTransient(error);
  return {
    data: lasting || variables === null ? undefined : (data ?? (last.subject === subject ? last.data : undefined)),
    error,
  };
}

/** Refreshes the screen at each event of a subscription that `matters`. Null variables turn it off. */
export function useChanges<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
  matters: (event: Data) => boolean = () => true,
): void {
  const wanted = useEffectEvent((event: Data | undefined) => event === undefined || matters(event));
  const connection = useConnection();
  const key = variables && JSON.stringify(variables);
  useEffect(() => {
    if (key === null) return;
    const refresh = () => void connection.refresh();
    const subscription = connection.client
      .subscribe({ query, variables: JSON.parse(key) as Variables, fetchPolicy: "no-cache" })
      .pipe(
        filter(({ data }) => wanted(data ?? undefined)),
        tap(refresh),
        retry({ delay: 3000 }),
        repeat({ delay: (count) => timer(Math.min(count * 500, 5000)) }),
      )
      .subscribe();
    return () => subscription.unsubscribe();
  }, [connection, query, key]);
}

/** Runs a mutation, and settles once the screen shows the present state, whether or not it was refused. */
export function useMutate() {
  const connection = useConnection();
  return async <Data, Variables extends OperationVariables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data> => {
    try {
      const { data } = await connection.client.mutate({ mutation, variables, fetchPolicy: "no-cache" });
      return data as Data;
    } finally {
      await connection.refresh();
    }
  };
}
