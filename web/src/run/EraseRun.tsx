import { Eraser } from "lucide-react";
import { messageOf } from "../api/errors";
import { RedactRunDocument, RetryLinksDocument, type RunDetailFragment } from "../api/generated";
import { useConnection, useMutate } from "../api/hooks";
import { DialogButton } from "../ui/Dialog";
import { Checkbox, TextField, textOf } from "../ui/Field";

export function EraseRun({ run }: { run: RunDetailFragment }) {
  const { client } = useConnection();
  const mutate = useMutate();

  /** The runs that are reached by following one link again and again, the farthest first. */
  const follow = async (id: string, link: "retryOf" | "retriedAs"): Promise<string[]> => {
    const { data } = await client.query({ query: RetryLinksDocument, variables: { id }, fetchPolicy: "no-cache" });
    const next = data?.run?.[link]?.id;
    return next ? [...(await follow(next, link)), next] : [];
  };
  // Only the last retry can be in flight, so it goes first: if it is refused, nothing has been erased.
  const erase = async (form: FormData) => {
    const related = form.has("retries")
      ? [...(await follow(run.id, "retriedAs")), ...(await follow(run.id, "retryOf"))]
      : [];
    const redact = (runId: string) => mutate(RedactRunDocument, { input: { runId, reason: textOf(form, "reason") } });
    for (const runId of related) {
      await redact(runId).catch((cause: unknown) => {
        throw new Error(`A retry or an earlier run could not be erased, so this one was not. ${messageOf(cause)}`, {
          cause,
        });
      });
    }
    await redact(run.id);
  };
  return (
    <DialogButton
      look="quiet"
      button={
        <>
          <Eraser /> Erase
        </>
      }
      title="Erase this run’s content?"
      submit="Erase for good"
      danger
      onSubmit={erase}
    >
      <p>
        Its title, issue, labels, input, outputs, comments, errors, logs, questions and signals are removed, with those
        of its children. Statuses, verdicts and receipts stay. That cannot be undone, and it can no longer be retried.
      </p>
      {(run.retryOf ?? run.retriedAs) && (
        <Checkbox
          label="Also erase its earlier runs and its retries, which hold copies"
          name="retries"
          defaultChecked
        />
      )}
      <TextField
        label="Reason"
        name="reason"
        required
        hint="It stays in the audit log for ever, so leave personal data out of it."
      />
    </DialogButton>
  );
}
