import { useState } from "react";
import { Link } from "react-router";
import type { RunDetailFragment } from "../api/generated";
import { Text } from "../content/Text";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { sentence } from "../ui/words";

const shownAtFirst = 4;

/** What the run waits for, stuck steps first. Each line leads to its step. */
export function Waits({ run }: { run: RunDetailFragment }) {
  const [all, setAll] = useState(false);
  const waits = run.waitingOn.toSorted((a, b) => Number(b.stuck) - Number(a.stuck));
  const shown = all ? waits : waits.slice(0, shownAtFirst);
  const more = shown.length < waits.length && (
    <button className="button" onClick={() => setAll(true)}>
      Show {waits.length - shown.length} more
    </button>
  );
  return (
    <Notice tone={run.stuck ? "bad" : "info"} action={more}>
      {shown.map(({ stepRun, message, since, blockedBy }) => {
        // The links below stand for the holders' IDs.
        const said = blockedBy.reduce((words, { id }) => words.replace(` (${id})`, ""), message);
        const text = <Text>{sentence(said)}</Text>;
        return (
          <p key={stepRun?.id ?? "run"}>
            {stepRun ? (
              <Link to={`?step=${encodeURIComponent(stepRun.stepId)}`} replace onClick={showStep}>
                {text}
              </Link>
            ) : (
              text
            )}{" "}
            <span className="muted small">
              Waiting began <Time at={since} />.
            </span>
            {blockedBy.length > 0 && <Holders runs={blockedBy} />}
          </p>
        );
      })}
    </Notice>
  );
}

function Holders({ runs }: { runs: { id: string; title: string }[] }) {
  return (
    <span className="row">
      <span className="muted">Go to</span>
      {runs.map(({ id, title }) => (
        <Link key={id} to={`/runs/${id}`}>
          <Text>{title}</Text>
        </Link>
      ))}
    </span>
  );
}

/** The step's panel is below the graph, and so often out of sight. */
function showStep() {
  document.getElementById("step")?.scrollIntoView({ behavior: "smooth" });
}
