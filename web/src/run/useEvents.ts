import { useEffect, useState } from "react";
import { EventsDocument, type HappeningFragment } from "../api/generated";
import { useConnection } from "../api/hooks";

const retryMs = 3000;

/** A run's events up to its version. Events never change, so only those after the last one read are asked for. */
export function useEvents(runId: string, version: number) {
  const { client } = useConnection();
  const [read, setRead] = useState<{ events: HappeningFragment[]; after?: string | null; error?: unknown }>({
    events: [],
  });
  const behind = (read.events.at(-1)?.seq ?? 0) < version;

  useEffect(() => {
    if (!behind) return;
    let wanted = true;
    const readOn = async () => {
      try {
        const variables = { runId, after: read.after };
        const { data } = await client.query({ query: EventsDocument, variables, fetchPolicy: "no-cache" });
        const page = data?.run?.events;
        if (!wanted || !page?.nodes.length) return;
        setRead({ events: [...read.events, ...page.nodes], after: page.pageInfo.endCursor });
      } catch (error) {
        if (wanted) setRead({ ...read, error });
      }
    };
    const timer = setTimeout(() => void readOn(), read.error ? retryMs : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [client, runId, behind, read]);
  return read;
}
