import { RecentRevisionsDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { SelectField } from "../ui/Field";
import { exactTime } from "../ui/Time";
import type { RetryChoice } from "./retryPlan";
import type { Retrying } from "./useRetry";

/** Chooses the revision to retry on. It is absent unless there is a newer one that the viewer may use. */
export function RevisionField({ retrying, newerOnly }: { retrying: Retrying; newerOnly?: boolean }) {
  const { runs, choice, setChoice } = retrying;
  const behind = runs.filter(
    ({ revision, workflow }) => workflow.viewerCanEdit && revision.number < workflow.revisionNumber,
  );
  const workflow = runs.every((run) => run.workflow.id === runs[0]?.workflow.id) ? behind[0]?.workflow : undefined;
  const { data } = useLiveQuery(RecentRevisionsDocument, workflow ? { workflowId: workflow.id } : null);
  if (behind.length === 0) return null;

  const oldest = Math.min(...behind.map(({ revision }) => revision.number));
  const options: (readonly [string, string])[] = [
    ["newest", workflow ? `Revision ${workflow.revisionNumber}, the newest` : "The newest of each workflow"],
    ...(data?.workflow?.revisions.nodes ?? [])
      .filter(({ number, status }) => status === "PUBLISHED" && number > oldest && number !== workflow?.revisionNumber)
      .map(({ number, createdAt }) => [String(number), `Revision ${number}, of ${exactTime(createdAt)}`] as const),
  ];
  if (!newerOnly) options.unshift(["own", runs.length === 1 ? `Revision ${oldest}, its own` : "Each run’s own"]);
  return (
    <SelectField
      label="On revision"
      hint={
        choice.revision === "own" ? "There is a newer revision. A fix in it applies only if you choose it." : undefined
      }
      options={options}
      value={choice.revision}
      onChange={(event) => setChoice({ ...choice, revision: revisionOf(event.target.value) })}
    />
  );
}

function revisionOf(option: string): RetryChoice["revision"] {
  return option === "own" || option === "newest" ? option : Number(option);
}
