import { useState } from "react";
import { MatchingRunsDocument, type MatchingRunsQuery, type PickedFragment, type RunFilter } from "../api/generated";
import { useConnection } from "../api/hooks";

/** The most runs that are selected at one stroke. */
export const mostSelected = 500;

export type Selection = ReturnType<typeof useSelection>;

/** The runs that are ticked in a list. It lasts from page to page, and is emptied when the filter changes. */
export function useSelection(filter: RunFilter, shown: PickedFragment[]) {
  const { client } = useConnection();
  const list = JSON.stringify(filter);
  const [picked, setPicked] = useState({ list, runs: [] as PickedFragment[] });
  if (picked.list !== list) setPicked({ list, runs: [] });
  const set = (runs: PickedFragment[]) => setPicked({ list, runs });

  const runs = picked.runs.map((run) => shown.find(({ id }) => id === run.id) ?? run);
  const has = (run: PickedFragment) => runs.some(({ id }) => id === run.id);
  return {
    runs,
    has,
    toggle: (run: PickedFragment) => set(has(run) ? runs.filter(({ id }) => id !== run.id) : [...runs, run]),
    clear: () => set([]),
    selectMatching: async () => {
      const found: PickedFragment[] = [];
      let page: MatchingRunsQuery["runs"] | undefined;
      do {
        const variables = { filter, after: page?.pageInfo.endCursor };
        page = (await client.query({ query: MatchingRunsDocument, variables, fetchPolicy: "no-cache" })).data?.runs;
        found.push(...(page?.nodes ?? []));
      } while (page?.pageInfo.hasNextPage && found.length < mostSelected);
      set(found);
    },
  };
}
