import { SubmitStepDocument, type ItemFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { UnsentAnswer } from "../form/UnsentAnswer";
import { useSchemaForm } from "../form/useSchemaForm";
import { Card } from "../ui/Card";
import { ErrorNotice } from "../ui/Notice";
import { useAction } from "../ui/useAction";

/** The form for a step that a person does. After rework, it opens on the earlier answer. */
export function Submission({ item }: { item: ItemFragment }) {
  const mutate = useMutate();
  const action = useAction();
  const earlier = item.context
    .find(({ source }) => source === "PREVIOUS_OUTPUT")
    ?.exactValue.json.replace(/^null$/, "");
  const form = useSchemaForm({
    name: "Answer",
    schemaText: item.definition.outputSchemaText,
    draft: `answer.${item.run.id}.${item.stepId}`,
    initial: earlier,
  });
  if (!item.viewerCanSubmit) {
    const unsent = action.busy || item.superseded ? "" : form.unsent();
    return (
      <>
        <ErrorNotice error={action.error} />
        {unsent && <UnsentAnswer text={unsent} onDiscard={form.discard} />}
      </>
    );
  }

  const submit = () => form.submit((output) => mutate(SubmitStepDocument, { input: { stepRunId: item.id, output } }));
  return (
    <Card title="Your answer" level={3} note={earlier && "starts from the round before"}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(submit);
        }}
      >
        {form.fields}
        <ErrorNotice error={action.error} />
        <div>
          <button className="button primary" aria-disabled={action.busy}>
            Submit
          </button>
        </div>
      </form>
    </Card>
  );
}
