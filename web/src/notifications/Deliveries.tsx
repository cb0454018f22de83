import { DeliveriesDocument, RedeliverDocument, type ReceiverFragment, type SentFragment } from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { usePolledChanges } from "../api/usePolledChanges";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { Pager, SelectFilter, useFilters } from "../ui/filters";
import { ErrorNotice } from "../ui/Notice";
import { Pending } from "../ui/states";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";
import { useToast } from "../ui/Toasts";
import { useAction } from "../ui/useAction";
import { count, label, sentence } from "../ui/words";
import { typeNames } from "./types";

const statuses = ["PENDING", "DELIVERED", "FAILED"] as const;

export function Deliveries({ webhook }: { webhook: ReceiverFragment }) {
  const filters = useFilters();
  const variables = { id: webhook.id, status: filters.oneOf("status", statuses), after: filters.get("after") };
  const { data, error } = useLiveQuery(DeliveriesDocument, variables);
  usePolledChanges(DeliveriesDocument, variables);
  const page = data?.node?.__typename === "Webhook" ? data.node.deliveries : undefined;
  const options = statuses.map((status) => [status.toLowerCase(), label(status)] as const);
  const filter = <SelectFilter name="status" label="Status" options={[["", "All"], ...options]} />;
  return (
    <>
      <Card title="Deliveries" note="newest first" actions={filter} flush>
        {!page && <Pending error={error} />}
        <ul className="rows">
          {page?.nodes.length === 0 && <li className="muted">There are none.</li>}
          {page?.nodes.map((delivery) => (
            <Delivery key={delivery.id} delivery={delivery} active={webhook.active} />
          ))}
        </ul>
      </Card>
      {page && <Pager page={page.pageInfo} />}
    </>
  );
}

function Delivery({ delivery, active }: { delivery: SentFragment; active: boolean }) {
  const mutate = useMutate();
  const toast = useToast();
  const action = useAction();
  const { id, type, status, attempts, errorMessage, createdAt, nextAttemptAt } = delivery;
  const send = async () => {
    await mutate(RedeliverDocument, { deliveryId: id });
    toast("It is on its way.");
  };
  return (
    <li className="stack tight">
      <div className="webhook-row">
        <div className="row-main">
          <p className="row">
            <strong>{typeNames[type]}</strong> <Status of={status} />
          </p>
          <p className="facts small">
            <Time at={createdAt} />
            <span>{count(attempts, "attempt")}</span>
            {nextAttemptAt && attempts > 0 && (
              <span>
                Next <Time at={nextAttemptAt} />
              </span>
            )}
            <code className="wide-only">{id}</code>
          </p>
          {errorMessage && (
            <p className="bad toned small">
              <Text>{sentence(errorMessage)}</Text>
            </p>
          )}
        </div>
        {active && (
          <button className="button quiet" aria-disabled={action.busy} onClick={() => action.run(send)}>
            {status === "PENDING" ? "Send now" : "Send again"}
          </button>
        )}
      </div>
      <ErrorNotice error={action.error} />
    </li>
  );
}
