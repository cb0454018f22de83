import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useEffect } from "react";
import { catchError, distinctUntilChanged, EMPTY, exhaustMap, filter, from, interval, map } from "rxjs";
import { useConnection } from "./hooks";

const pollMs = 2000;

/**
 * Refreshes the screen whenever the answer to a small query changes, for what no subscription announces.
 * It asks only while the tab is in view. Null variables turn it off.
 */
export function usePolledChanges<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
): void {
  const connection = useConnection();
  const key = variables && JSON.stringify(variables);
  useEffect(() => {
    if (key === null) return;
    const ask = () =>
      connection.client.query({ query, variables: JSON.parse(key) as Variables, fetchPolicy: "no-cache" });
    const polling = interval(pollMs)
      .pipe(
        filter(() => !document.hidden),
        exhaustMap(() => from(ask()).pipe(catchError(() => EMPTY))),
        map(({ data }) => JSON.stringify(data)),
        distinctUntilChanged(),
      )
      .subscribe(() => void connection.refresh());
    return () => polling.unsubscribe();
  }, [connection, query, key]);
}
