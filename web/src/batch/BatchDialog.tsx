import { useEffect, useRef, useState, type ReactNode } from "react";
import { Link } from "react-router";
import { isTransient, messageOf } from "../api/errors";
import type { PickedFragment } from "../api/generated";
import { useConnection } from "../api/hooks";
import { Text } from "../content/Text";
import { Dialog } from "../ui/Dialog";
import { Meter } from "../ui/Meter";
import { ErrorNotice } from "../ui/Notice";
import type { Tone } from "../ui/Status";
import { useAction } from "../ui/useAction";
import { tally } from "../ui/words";

/** What became of one run. "bad" means that it was refused, and can be tried again. */
export interface Outcome {
  tone: Tone;
  text: string;
  /** The run to link to, if it is another. */
  runId?: string;
}

export interface BatchProps {
  runs: PickedFragment[];
  /** Called once no run is left to do. */
  onDone: () => void;
  onClose: () => void;
}

interface Props extends BatchProps {
  title: string;
  submit: string;
  danger?: boolean;
  /** False while the form cannot be sent yet. */
  ready: boolean;
  /** Acts on one run. It must be safe to repeat. */
  act: (run: PickedFragment, form: FormData) => Promise<Outcome>;
  children: ReactNode;
}

/**
 * A form that acts on many runs, oldest first, and shows what became of each. A refusal does not stop the rest.
 * Stop, closing the dialog and a server that cannot be reached do, and sending the form again goes on from there.
 */
export function BatchDialog({ runs, title, submit, danger, ready, act, onDone, onClose, children }: Props) {
  const connection = useConnection();
  const action = useAction();
  const [sent, setSent] = useState<FormData>();
  const [outcomes, setOutcomes] = useState(new Map<string, Outcome>());
  const left = runs.filter(({ id }) => (outcomes.get(id)?.tone ?? "bad") === "bad");
  const pass = useRef<AbortController>(null);
  const stop = () => {
    pass.current?.abort();
  };
  useEffect(() => stop, []);

  const work = async (form: FormData) => {
    pass.current = new AbortController();
    const { signal } = pass.current;
    setSent(form);
    let remaining = left.length;
    for (const run of left.toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))) {
      if (signal.aborted) break;
      const outcome = await act(run, form).catch(asRefusal);
      setOutcomes((earlier) => new Map(earlier).set(run.id, outcome));
      if (outcome.tone !== "bad") remaining--;
    }
    if (remaining === 0) onDone();
    await connection.refresh();
  };

  return (
    <Dialog title={title} onClose={onClose} settled={sent !== undefined && !action.busy}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const form = sent ?? new FormData(event.currentTarget);
          if (ready) action.run(() => work(form));
        }}
      >
        {sent ? <Progress runs={runs} outcomes={outcomes} /> : children}
        <ErrorNotice error={action.error} />
        <div className="row end">
          <button type="button" className="button" onClick={action.busy ? stop : onClose}>
            {action.busy ? "Stop" : "Close"}
          </button>
          {left.length > 0 && (
            <button className={`button ${danger ? "danger" : "primary"}`} aria-disabled={action.busy || !ready}>
              {sent && !action.busy ? "Try the rest" : submit}
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}

function asRefusal(error: unknown): Outcome {
  if (isTransient(error)) throw error;
  return { tone: "bad", text: messageOf(error) };
}

const tonesInOrder: Tone[] = ["bad", "warn", "neutral", "good"];

/** What needs attention is listed first. */
function Progress({ runs, outcomes }: { runs: PickedFragment[]; outcomes: Map<string, Outcome> }) {
  const rows = tonesInOrder.flatMap((tone) =>
    runs.flatMap((run) => {
      const outcome = outcomes.get(run.id);
      return outcome?.tone === tone ? { run, ...outcome } : [];
    }),
  );
  const having = (...tones: Tone[]) => rows.filter(({ tone }) => tones.includes(tone)).length;
  const [good, neutral, bad] = [having("good", "warn"), having("neutral"), having("bad")];
  return (
    <div className="stack tight">
      <Meter total={runs.length} parts={{ good, neutral, bad }} />
      <p role="status">
        {tally({ done: good, "left alone": neutral, refused: bad, "to go": runs.length - rows.length })}
      </p>
      <ul className="card rows batch-list" aria-label="Outcomes">
        {rows.map(({ run, tone, text, runId }) => (
          <li key={run.id} className={`row-main ${tone}`}>
            <Link className="truncate" to={`/runs/${runId ?? run.id}`} target="_blank">
              <Text>{run.title}</Text>
            </Link>
            <span className="small toned">
              <Text>{text}</Text>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
