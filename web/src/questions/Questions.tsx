import { useMemo } from "react";
import type { AskedFragment, RoundFragment } from "../api/generated";
import { readStructure } from "../content/json";
import { Readable } from "../content/Readable";
import { Schema } from "../content/schema";
import { Plain, Text } from "../content/Text";
import { Card } from "../ui/Card";
import { Member } from "../ui/Member";
import { Time } from "../ui/Time";
import { AnswerForm } from "./AnswerForm";

/** What an agent has asked in one round, oldest first, with a form for whoever may answer. */
export function Questions({ round: { questions, run } }: { round: RoundFragment }) {
  if (questions.length === 0) return null;
  return (
    <Card title="Questions" level={3} flush>
      <ol className="rows">
        {questions.map((question) => (
          <li key={question.id} className="stack tight">
            <p className="row">
              <Member member={question.askedBy} />
              <span className="muted small grow">
                asked <Text>{question.askedOf.name}</Text> <Time at={question.askedAt} />
              </span>
              {!question.answeredAt && <span className="badge warn">Not answered</span>}
            </p>
            {run.redactedAt ? <p className="muted">Erased.</p> : <Plain text={question.text} />}
            {question.answeredAt && !run.redactedAt && <Answer question={question} at={question.answeredAt} />}
            <AnswerForm question={question} />
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Answer({ question: { answerText, answerSchemaText }, at }: { question: AskedFragment; at: string }) {
  const value = useMemo(
    () => (answerText && answerSchemaText ? readStructure(answerText) : undefined),
    [answerText, answerSchemaText],
  );
  const schema = useMemo(() => Schema.read(answerSchemaText, ""), [answerSchemaText]);
  return (
    <div className="comment answer">
      <p className="hint">
        Answered <Time at={at} />
      </p>
      {value ? <Readable value={value} schema={schema} /> : <Plain text={answerText ?? ""} />}
    </div>
  );
}
