import { useEffect, useState } from "react";
import { auditTime, from, map, mergeMap, scan } from "rxjs";
import { messageOf } from "../api/errors";
import { PreviewRetryDocument, RetryRunDocument, type PickedFragment, type PreviewRetryQuery } from "../api/generated";
import { useConnection } from "../api/hooks";
import { randomKey } from "../api/randomKey";
import { planRetry, type RetryChoice } from "./retryPlan";

const previewsAtOnce = 4;
const drawMs = 100;

/** What a retry would do with a run's steps, or why there will be none, or why that could not be found out. */
export type Preview = { run: PickedFragment } & (
  { steps: PreviewRetryQuery["previewRetry"] } | { skip: string } | { problem: string }
);

/** Previews a retry of each run, and sends it. The runs must not change while the component is mounted. */
export function useRetry(runs: PickedFragment[], initial: RetryChoice) {
  const { client } = useConnection();
  const [choice, setChoice] = useState(initial);
  const [loaded, setLoaded] = useState<{ choice: RetryChoice; previews: Preview[] }>();
  const [key] = useState(randomKey);

  useEffect(() => {
    const preview = async (run: PickedFragment): Promise<Preview> => {
      const plan = planRetry(run, choice);
      if ("skip" in plan) return { run, ...plan };
      try {
        const variables = { runId: run.id, revisionNumber: plan.revisionNumber };
        const { data } = await client.query({ query: PreviewRetryDocument, variables, fetchPolicy: "no-cache" });
        return data?.run?.retriedAs
          ? { run, skip: "It was already retried." }
          : { run, steps: data?.previewRetry ?? [] };
      } catch (error) {
        return { run, problem: messageOf(error) };
      }
    };
    const loading = from(runs)
      .pipe(
        mergeMap(preview, previewsAtOnce),
        scan((previews: Preview[], next) => [...previews, next], []),
        auditTime(drawMs),
        map((previews) => ({ choice, previews })),
      )
      .subscribe(setLoaded);
    return () => loading.unsubscribe();
  }, [client, runs, choice]);

  const previews = loaded?.choice === choice ? loaded.previews : [];

  /** Resolves to the new run, or to why there is none. A run whose preview failed is not retried unseen. */
  const send = async (run: PickedFragment) => {
    const preview = previews.find((other) => other.run.id === run.id) ?? { problem: "The preview is still loading." };
    if ("problem" in preview) throw new Error(preview.problem);
    const plan = "skip" in preview ? { skip: preview.skip } : planRetry(run, choice);
    if ("skip" in plan) return plan;
    // With the key, a retry whose answer was lost is found again.
    const input = { runId: run.id, ...plan, idempotencyKey: `${key} ${run.id} ${choice.revision}` };
    const { data } = await client.mutate({ mutation: RetryRunDocument, variables: { input }, fetchPolicy: "no-cache" });
    if (!data?.retryRun) throw new Error("The server started no run.");
    return { moved: plan.cancel, retry: data.retryRun.run };
  };

  return { runs, choice, setChoice, previews, previewed: previews.length === runs.length, send };
}

export type Retrying = ReturnType<typeof useRetry>;
