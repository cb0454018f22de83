import { AnswerQuestionDocument, type AskedFragment } from "../api/generated";
import { useMutate } from "../api/hooks";
import { UnsentAnswer } from "../form/UnsentAnswer";
import { useSchemaForm } from "../form/useSchemaForm";
import { ErrorNotice } from "../ui/Notice";
import { useAction } from "../ui/useAction";

/** Starts the name of each answer's draft. The question's ID follows it. */
export const answerDrafts = "question.";

const anyText = `{"type": "string"}`;

/** The form for a question or, once the viewer can no longer answer it, what they had typed. */
export function AnswerForm({ question }: { question: AskedFragment }) {
  const mutate = useMutate();
  const action = useAction();
  const form = useSchemaForm({
    name: "Answer",
    schemaText: question.answerSchemaText ?? anyText,
    draft: answerDrafts + question.id,
  });
  if (!question.viewerCanAnswer) {
    const unsent = action.busy ? "" : form.unsent();
    return (
      unsent && (
        <>
          <ErrorNotice error={action.error} />
          <UnsentAnswer text={unsent} onDiscard={form.discard} />
        </>
      )
    );
  }

  const send = () =>
    form.submit((answer) => mutate(AnswerQuestionDocument, { input: { questionId: question.id, answer } }));
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(send);
      }}
    >
      {form.fields}
      <ErrorNotice error={action.error} />
      <div>
        <button className="button primary" aria-disabled={action.busy}>
          Send answer
        </button>
      </div>
    </form>
  );
}
