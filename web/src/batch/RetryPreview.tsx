import { Text } from "../content/Text";
import { Meter } from "../ui/Meter";
import { Notice } from "../ui/Notice";
import type { Tone } from "../ui/Status";
import { count } from "../ui/words";
import type { Preview, Retrying } from "./useRetry";

interface Row {
  subject: string;
  fate: string;
  tone: Tone;
  reason: string;
}

function rowsOf(preview: Preview, manyWorkflows: boolean): Row[] {
  if ("skip" in preview) return [{ subject: "", fate: "Left alone", tone: "neutral", reason: preview.skip }];
  if ("problem" in preview) return [{ subject: "", fate: "Not retried", tone: "bad", reason: preview.problem }];
  return preview.steps.map(({ stepId, kept, repeated, reason }) => ({
    subject: manyWorkflows ? `${preview.run.workflow.name}: ${stepId}` : stepId,
    fate: kept ? "Kept" : repeated ? "Done again" : "To do",
    tone: kept ? "good" : repeated ? "warn" : "info",
    reason,
  }));
}

/** What the retry would do with each step. Runs in which a step fares alike share a row. */
export function RetryPreview({ retrying: { runs, previews, previewed } }: { retrying: Retrying }) {
  if (!previewed) {
    return (
      <div className="stack tight" role="status" aria-label="Loading">
        <Meter total={runs.length} parts={{ info: previews.length }} />
        <p className="muted">Finding out what would be kept…</p>
      </div>
    );
  }
  const manyWorkflows = new Set(runs.map(({ workflow }) => workflow.id)).size > 1;
  const rows = new Map<string, Row & { runs: number }>();
  for (const row of previews.flatMap((preview) => rowsOf(preview, manyWorkflows))) {
    const key = JSON.stringify(row);
    rows.set(key, { ...row, runs: (rows.get(key)?.runs ?? 0) + 1 });
  }
  const subjects = [...new Set([...rows.values()].map(({ subject }) => subject).filter(Boolean)), ""];
  const ordered = [...rows].sort(([, a], [, b]) => subjects.indexOf(a.subject) - subjects.indexOf(b.subject));
  const repeated = new Set([...rows.values()].flatMap(({ subject, tone }) => (tone === "warn" ? subject : [])));
  return (
    <>
      <div className="card batch-list" role="group" aria-label="Preview" tabIndex={0}>
        <ul className="rows">
          {ordered.map(([key, row]) => (
            <li key={key}>
              <p className="row">
                <strong className="grow">
                  <Text>{row.subject || count(row.runs, "run")}</Text>
                </strong>{" "}
                {runs.length > 1 && row.subject && <span className="muted small">{count(row.runs, "run")}</span>}{" "}
                <span className={`badge ${row.tone}`}>{row.fate}</span>
              </p>{" "}
              <p className="muted small">
                <Text>{row.reason}</Text>
              </p>
            </li>
          ))}
        </ul>
      </div>
      {repeated.size > 0 && (
        <Notice tone="warn">
          Work that has succeeded is done again, with whatever effects it has: <Text>{[...repeated].join(", ")}</Text>.
        </Notice>
      )}
    </>
  );
}
