import { ShieldX, Webhook } from "lucide-react";
import { Link, useParams } from "react-router";
import { WebhookDocument, WebhooksDocument, type ReceiverFragment, type SentFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { usePolledChanges } from "../api/usePolledChanges";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { PageHeader } from "../ui/PageHeader";
import { Empty, Missing, Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";
import { Deliveries } from "./Deliveries";
import { TypeBadges, typeNames } from "./types";
import { AddWebhook, formatNames, WebhookActions } from "./WebhookActions";

/** The addresses that are told what happens in the space, or one of them with its deliveries. For admins. */
export function WebhooksPage() {
  const admin = useViewer().can("ADMIN");
  const { webhookId } = useParams();
  return (
    <div className="page narrow stack">
      {!admin && <Empty level={1} icon={ShieldX} title="Only admins manage webhooks" />}
      {admin && (webhookId ? <OneWebhook key={webhookId} id={webhookId} /> : <AllWebhooks />)}
    </div>
  );
}

function nameOf({ description, origin }: ReceiverFragment): string {
  return description || origin;
}

const off = <span className="badge warn">Off</span>;

function AllWebhooks() {
  const { data, error } = useLiveQuery(WebhooksDocument, {});
  usePolledChanges(WebhooksDocument, data?.webhooks.length ? {} : null);
  return (
    <>
      <PageHeader title="Webhooks" actions={<AddWebhook />} />
      {!data && <Pending error={error} />}
      {data?.webhooks.length === 0 && (
        <Empty icon={Webhook} title="No webhooks yet">
          A webhook tells a program or a chat when a run ends or waits for someone.
        </Empty>
      )}
      <ul className="card rows" aria-label="Webhooks">
        {data?.webhooks.map((webhook) => {
          const [latest] = webhook.latest.nodes;
          const facts = [
            webhook.description && webhook.origin,
            webhook.workflow?.name,
            webhook.types.map((type) => typeNames[type]).join(", "),
          ];
          return (
            <li key={webhook.id} className="webhook-row">
              <div className="row-main">
                <Link className="row-link truncate" to={`/webhooks/${webhook.id}`}>
                  <Text>{nameOf(webhook)}</Text>
                </Link>
                <span className="muted small truncate">
                  <Text>{facts.filter(Boolean).join(" · ")}</Text>
                </span>
              </div>
              <span className="row end muted small">
                {latest && <Time at={latest.createdAt} />}
                {webhook.active ? latest && <Health latest={latest} /> : off}
              </span>
            </li>
          );
        })}
      </ul>
    </>
  );
}

function Health({ latest: { status, errorMessage } }: { latest: SentFragment }) {
  return status === "PENDING" && errorMessage ? <span className="badge bad">Failing</span> : <Status of={status} />;
}

function OneWebhook({ id }: { id: string }) {
  const { data, error } = useLiveQuery(WebhookDocument, { id });
  if (!data) return <Pending error={error} />;
  const webhook = data.node;
  if (webhook?.__typename !== "Webhook") return <Missing what="webhook" list="/webhooks" />;
  const { origin, format, workflow, types, active } = webhook;
  return (
    <>
      <PageHeader
        title={nameOf(webhook)}
        back={["/webhooks", "Webhooks"]}
        badges={!active && off}
        actions={<WebhookActions webhook={webhook} />}
      >
        <Text>{origin}</Text>
        <span>{formatNames[format]}</span>
        {workflow ? (
          <Link to={`/workflows/${encodeURIComponent(workflow.key)}`}>
            <Text>{workflow.name}</Text>
          </Link>
        ) : (
          <span>Every workflow</span>
        )}
      </PageHeader>
      <p className="row">
        <TypeBadges types={types} />
      </p>
      <Deliveries webhook={webhook} />
    </>
  );
}
