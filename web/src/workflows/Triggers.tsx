import { Zap } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import {
  SetTriggerSecretDocument,
  TriggersDocument,
  type TriggerDetailFragment,
  type WorkflowDetailFragment,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { usePolledChanges } from "../api/usePolledChanges";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { TextField, textOf } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { CopyField, SecretDialog } from "../ui/SecretDialog";
import { Empty, Pending } from "../ui/states";
import { Status, statusOfRun } from "../ui/Status";
import { exactTime, Time, zonedTime } from "../ui/Time";
import { count, label, sentence } from "../ui/words";

const shownAtFirst = 5;

interface Props {
  workflow: WorkflowDetailFragment;
  trigger: TriggerDetailFragment;
}

/** The schedules and webhooks that start a workflow's runs. */
export function Triggers({ workflow }: { workflow: WorkflowDetailFragment }) {
  const scope = { workflowId: workflow.id };
  const { data, error } = useLiveQuery(TriggersDocument, scope);
  const triggers = data?.workflow?.triggers;
  // A firing that starts no run has no event.
  usePolledChanges(TriggersDocument, triggers?.length ? scope : null);
  if (!triggers) return <Pending error={error} />;
  if (triggers.length === 0) {
    return (
      <Empty icon={Zap} title="No triggers">
        With <code>triggers</code> in the definition, a schedule or a webhook starts its runs.
      </Empty>
    );
  }
  return (
    <>
      {workflow.status !== "PUBLISHED" && <Notice tone="neutral">Only a published workflow’s triggers fire.</Notice>}
      {triggers.map((trigger) => (
        <Trigger key={trigger.name} workflow={workflow} trigger={trigger} />
      ))}
    </>
  );
}

function Trigger({ workflow, trigger }: Props) {
  const { name, kind, nextAt, path, hasSecret } = trigger;
  const actions = path !== null && workflow.viewerCanEdit && <SetSecret workflow={workflow} trigger={trigger} />;
  return (
    <Card title={name} note={label(kind)} actions={actions} flush>
      <div className="padded stack tight">
        {kind === "SCHEDULE" && !nextAt && <p className="muted">No tick is coming.</p>}
        {nextAt && (
          <p>
            Next tick: <strong>{zonedTime(nextAt)}</strong>{" "}
            <span className="muted">
              <Time at={nextAt} />
            </span>
          </p>
        )}
        {path !== null && <CopyField label="The sender posts to" value={location.origin + path} />}
        {path !== null && !hasSecret && <Notice tone="warn">It refuses everything until it has a secret.</Notice>}
      </div>
      {workflow.viewerCanEdit && <Firings firings={trigger.firings} />}
    </Card>
  );
}

function Firings({ firings }: Pick<TriggerDetailFragment, "firings">) {
  const [all, setAll] = useState(false);
  const shown = all ? firings : firings.slice(0, shownAtFirst);
  return (
    <ul className="rows firings" aria-label="Firings">
      {firings.length === 0 && <li className="muted">It has not fired yet.</li>}
      {shown.map(({ at, run, message }, index) => (
        <li key={index} className="firing">
          <time className="muted small" dateTime={at}>
            {exactTime(at)}
          </time>
          {run ? (
            <Link className="row-link truncate" to={`/runs/${run.id}`}>
              <Text>{run.title}</Text>
            </Link>
          ) : (
            <span>
              <Text>{message ? sentence(message) : "It started a run that is gone, or that you may not read."}</Text>
            </span>
          )}
          {run ? <Status of={statusOfRun(run)} /> : message && <span className="badge neutral">No run</span>}
        </li>
      ))}
      {shown.length < firings.length && (
        <li>
          <button className="button" onClick={() => setAll(true)}>
            Show {count(firings.length - shown.length, "earlier firing")}
          </button>
        </li>
      )}
    </ul>
  );
}

function SetSecret({ workflow, trigger: { name, hasSecret } }: Props) {
  const mutate = useMutate();
  const open = useDialogs();
  const save = async (form: FormData) => {
    const input = { workflowId: workflow.id, name, secret: textOf(form, "secret") || null };
    const secret = (await mutate(SetTriggerSecretDocument, { input })).setTriggerSecret?.secret;
    if (!secret || input.secret) return;
    const purpose = "Give it to the sender. Whoever has it can start this workflow’s runs.";
    open((close) => (
      <SecretDialog title="Copy the secret now" purpose={purpose} values={{ Secret: secret }} onClose={close} />
    ));
  };
  const verb = hasSecret ? "Replace the secret" : "Set a secret";
  return (
    <DialogButton
      look={hasSecret ? "quiet" : "primary"}
      button={verb}
      title={`${verb} for ${name}`}
      submit="Save"
      danger={hasSecret}
      onSubmit={save}
    >
      {hasSecret && <p>The present secret stops working at once.</p>}
      <TextField
        label="The sender’s own secret"
        name="secret"
        className="code"
        spellCheck={false}
        autoCapitalize="none"
        hint="For a sender that chooses it. Leave this empty to have one made."
      />
    </DialogButton>
  );
}
