import { Link } from "react-router";
import type { RunRowFragment } from "../api/generated";
import { spelled } from "../content/hidden";
import { Text } from "../content/Text";
import { Member } from "../ui/Member";
import { lookOf, Status, statusOfRun } from "../ui/Status";
import { Time } from "../ui/Time";
import { Labels } from "./Labels";
import type { Selection } from "./useSelection";

/** With a selection, each row has a box to tick. */
export function RunList({ runs, selection }: { runs: RunRowFragment[]; selection?: Selection }) {
  return (
    <ul className="card rows" aria-label="Runs">
      {runs.map((run) => (
        <li key={run.id} className="run-row">
          {selection && (
            <label className="row-pick">
              <input
                type="checkbox"
                aria-label={`Select ${spelled(run.title)}`}
                checked={selection.has(run)}
                onChange={() => selection.toggle(run)}
              />
            </label>
          )}
          <div className="row-main">
            <Link className="row-link truncate" to={`/runs/${run.id}`}>
              <Text>{run.title}</Text>
            </Link>
            <span className="muted small truncate">
              <Text>
                {[run.workflow.name !== run.title && run.workflow.name, run.issueId, latestWord(run)]
                  .filter(Boolean)
                  .join(" · ")}
              </Text>
            </span>
            <Labels labels={run.labels} />
          </div>
          <Progress steps={run.steps} />
          <span className="row-status">
            <Status of={statusOfRun(run)} />
          </span>
          <span className="row-who">
            <Member member={run.createdBy} />
          </span>
          <span className="row-when muted small">
            <Time at={run.createdAt} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function latestWord({ waitingOn, errorMessage }: RunRowFragment): string | null {
  return (waitingOn.find((wait) => wait.stuck) ?? waitingOn[0])?.message ?? errorMessage;
}

function Progress({ steps }: Pick<RunRowFragment, "steps">) {
  const done = steps.filter(({ status }) => status === "SUCCEEDED" || status === "SKIPPED").length;
  return (
    <span
      className={steps.length > 12 ? "progress dense" : "progress"}
      role="img"
      aria-label={`${done} of ${steps.length} steps done`}
    >
      {steps.map(({ id, status }) => (
        <span key={id} className={lookOf(status)[0]} />
      ))}
    </span>
  );
}
