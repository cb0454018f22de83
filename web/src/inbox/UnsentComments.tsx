import { NavLink } from "react-router";
import { CommentedStepDocument, type ItemFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { CopyButton } from "../ui/CopyButton";
import { TextAreaField } from "../ui/Field";
import { useDraft, useDraftNames } from "../ui/useDraft";

const prefix = "comment.";

/** The comment for a verdict. It is named by the step and not the round, so one overtaken by rework is there in the next. */
export function useComment(item: ItemFragment) {
  return useDraft<string>(`${prefix}${item.run.id}.${item.stepId}`);
}

/** Leads to each review that has an unsent comment and takes no verdict from the viewer, and so is in no list. */
export function UnsentComments() {
  return (
    <ul aria-label="Unsent comments">
      {useDraftNames(prefix).map((name) => {
        const [runId = "", ...stepId] = name.split(".");
        return <Entry key={name} runId={runId} stepId={stepId.join(".")} />;
      })}
    </ul>
  );
}

function Entry(variables: { runId: string; stepId: string }) {
  const run = useLiveQuery(CommentedStepDocument, variables).data?.run;
  if (!run?.step || run.step.viewerSeats.length > 0) return null;
  return (
    <li>
      <NavLink to={`/inbox/${run.step.id}`}>
        <strong className="truncate">
          <Text>{run.title}</Text>
        </strong>
        <span className="row">
          <span className="badge warn">Unsent comment</span>
        </span>
      </NavLink>
    </li>
  );
}

/** A comment that cannot be sent from this round. */
export function UnsentComment({ text, onDiscard }: { text: string; onDiscard: () => void }) {
  return (
    <>
      <TextAreaField
        label="Your unsent comment"
        hint="This tab keeps it until you discard it, or send it in a later round."
        readOnly
        value={text}
      />
      <div className="row">
        <CopyButton text={text} name="Copy" />
        <button className="button quiet" onClick={onDiscard}>
          Discard comment
        </button>
      </div>
    </>
  );
}
