import { NavLink } from "react-router";
import { DraftedQuestionDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { answerDrafts } from "../questions/AnswerForm";
import { useDraftNames } from "../ui/useDraft";

/** Leads to each question that has an unsent answer and does not wait for the viewer, and so is in no list. */
export function UnsentAnswers() {
  return (
    <ul aria-label="Unsent answers">
      {useDraftNames(answerDrafts).map((id) => (
        <Entry key={id} id={id} />
      ))}
    </ul>
  );
}

function Entry({ id }: { id: string }) {
  const { member } = useViewer();
  const question = useLiveQuery(DraftedQuestionDocument, { id }).data?.node;
  if (question?.__typename !== "Question") return null;
  if (question.viewerCanAnswer && question.askedOf.id === member.id) return null;
  return (
    <li>
      <NavLink to={`/inbox/${question.stepRun.id}`}>
        <strong className="truncate">
          <Text>{question.stepRun.run.title}</Text>
        </strong>
        <span className="row">
          <span className="badge warn">Unsent answer</span>
        </span>
      </NavLink>
    </li>
  );
}
