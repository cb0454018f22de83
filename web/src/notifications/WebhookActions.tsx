import { Plus } from "lucide-react";
import { useNavigate } from "react-router";
import {
  CreateWebhookDocument,
  DeleteWebhookDocument,
  UpdateWebhookDocument,
  WorkflowNamesDocument,
  type ReceiverFragment,
  type UpdateWebhookInput,
  type WebhookFormat,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { DialogButton } from "../ui/Dialog";
import { useDialogs } from "../ui/dialogs";
import { changedText, SelectField, TextField, textOf } from "../ui/Field";
import { SecretDialog } from "../ui/SecretDialog";
import { TypesField, typesOf } from "./types";

export const formatNames: Record<WebhookFormat, string> = {
  STANDARD: "Signed JSON",
  SLACK: "Chat message (Slack’s format)",
};

function useShowSecret() {
  const open = useDialogs();
  const purpose = "The receiver checks each delivery’s signature with it, as Standard Webhooks specifies.";
  return (secret: string | null | undefined) => {
    if (!secret) return;
    open((close) => (
      <SecretDialog title="Copy the secret now" purpose={purpose} values={{ Secret: secret }} onClose={close} />
    ));
  };
}

export function AddWebhook() {
  const mutate = useMutate();
  const showSecret = useShowSecret();
  const create = async (form: FormData) => {
    const input = {
      url: textOf(form, "url"),
      description: textOf(form, "description"),
      format: textOf(form, "format") as WebhookFormat,
      workflowId: textOf(form, "workflow") || null,
      types: typesOf(form),
    };
    showSecret((await mutate(CreateWebhookDocument, { input })).createWebhook?.secret);
  };
  return (
    <DialogButton
      look="primary"
      button={
        <>
          <Plus /> Add a webhook
        </>
      }
      title="Add a webhook"
      submit="Add"
      onSubmit={create}
    >
      <TextField label="URL" name="url" type="url" required hint="Only its host is shown afterwards." />
      <TextField label="Description" name="description" />
      <div className="field-pair">
        <SelectField label="Format" name="format" options={Object.entries(formatNames)} />
        <WorkflowField />
      </div>
      <TypesField legend="Tell it about" initial={["RUN_FAILED", "RUN_STUCK"]} />
    </DialogButton>
  );
}

function WorkflowField() {
  const workflows = useLiveQuery(WorkflowNamesDocument, {}).data?.workflows.nodes ?? [];
  const options = workflows.map(({ id, name }) => [id, name] as const);
  return <SelectField label="Workflow" name="workflow" options={[["", "Every workflow"], ...options]} />;
}

export function WebhookActions({ webhook }: { webhook: ReceiverFragment }) {
  const mutate = useMutate();
  const navigate = useNavigate();
  const showSecret = useShowSecret();
  const { id: webhookId, active, description, types, origin } = webhook;
  const update = async (change: Omit<UpdateWebhookInput, "webhookId">) =>
    showSecret((await mutate(UpdateWebhookDocument, { input: { webhookId, ...change } })).updateWebhook?.secret);

  // Only what was edited is sent, so a page that was opened earlier undoes no other admin's change.
  const edit = (form: FormData) => {
    const chosen = typesOf(form);
    const same = chosen.length === types.length && chosen.every((type) => types.includes(type));
    return update({ ...changedText(form, { url: "", description }), types: same ? undefined : chosen });
  };
  const remove = async () => {
    await mutate(DeleteWebhookDocument, { webhookId });
    await navigate("/webhooks");
  };
  const verb = active ? "Turn off" : "Turn on";
  return (
    <>
      <DialogButton look="quiet" button="Delete" title="Delete this webhook?" submit="Delete" danger onSubmit={remove}>
        <p>Its deliveries go with it, also those that have not been sent. That cannot be undone.</p>
      </DialogButton>
      {webhook.format === "STANDARD" && (
        <DialogButton
          look="quiet"
          button="New secret"
          title="Make a new secret?"
          submit="Make one"
          onSubmit={() => update({ rotateSecret: true })}
        >
          <p>The old one signs beside it for a day, which gives you time to change the receiver.</p>
        </DialogButton>
      )}
      <DialogButton
        look={active ? "quiet" : "primary"}
        button={verb}
        title={`${verb} this webhook?`}
        submit={verb}
        onSubmit={() => update({ active: !active })}
      >
        <p>{active ? "It is told nothing while it is off." : "It is told what happens from now on."}</p>
      </DialogButton>
      <DialogButton button="Edit" title="Edit the webhook" submit="Save" onSubmit={edit}>
        <TextField label="New URL" name="url" type="url" hint={`Leave this empty to keep the one at ${origin}.`} />
        <TextField label="Description" name="description" defaultValue={description} />
        <TypesField legend="Tell it about" initial={types} />
      </DialogButton>
    </>
  );
}
