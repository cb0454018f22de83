import { RunUsageDocument, type RunDetailFragment, type SpentFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { usePolledChanges } from "../api/usePolledChanges";
import { count } from "../ui/words";

/** Cents for most sums, and two figures for one that would round to nothing. */
function dollars(amount: number): string {
  const digits = amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString("en", { style: "currency", currency: "USD", ...digits });
}

/** What work has cost. It shows only what was reported. */
export function Usage({ usage: { inputTokens, outputTokens, costUsd } }: { usage: SpentFragment }) {
  const parts = [
    costUsd > 0 && dollars(costUsd),
    inputTokens > 0 && `${count(inputTokens, "token")} in`,
    outputTokens > 0 && `${count(outputTokens, "token")} out`,
  ].filter(Boolean);
  return parts.length > 0 && <span>{parts.join(" · ")}</span>;
}

/** The sum over a run and its children. It has a query of its own, so that the page does not wait for it. */
export function RunUsage({ run: { id, steps } }: { run: RunDetailFragment }) {
  const usage = useLiveQuery(RunUsageDocument, { id }).data?.run?.usage;
  const working = steps.some(({ status, childProgress }) => status === "RUNNING" || childProgress?.running);
  usePolledChanges(RunUsageDocument, working ? { id } : null);
  return usage && <Usage usage={usage} />;
}
