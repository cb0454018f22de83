import type { ContextSource, ReceivedFragment, RoundFragment } from "../api/generated";
import { entriesOf, memberOf, readJson, stringOf } from "../content/json";
import { Plain, Text } from "../content/Text";
import { ValueCard } from "../content/ValueCard";
import { Card } from "../ui/Card";

const order: ContextSource[] = ["FEEDBACK", "STEP", "INPUT", "PREVIOUS_OUTPUT", "ANSWERS", "CHECKPOINT"];

/** The values that a round received. A review's are what it judges, so the work comes first and opens on its changes. */
export function Context({ round }: { round: RoundFragment }) {
  if (round.run.redactedAt) {
    return (
      round.context.length > 0 && (
        <Card title="What it received" level={3}>
          <p className="muted">Erased: {round.context.map(({ name }) => name).join(", ")}.</p>
        </Card>
      )
    );
  }
  const review = round.type === "REVIEW";
  const rank = (item: ReceivedFragment) => order.indexOf(item.source);
  // A binding may have the same name as a value that the server adds.
  const keyOf = ({ source, name }: ReceivedFragment) => `${source} ${name}`;
  return round.context
    .filter(({ source }) => source !== "ANSWERS" || round.questions.length === 0)
    .toSorted((a, b) => rank(a) - rank(b))
    .map((item) =>
      item.source === "FEEDBACK" ? (
        <Card key={keyOf(item)} title="Feedback" level={3} note="why this is being done again">
          <ul className="stack">
            {feedbackIn(item).map(({ by, comment }, index) => (
              <li key={index}>
                <strong>
                  <Text>{by}</Text>
                </strong>
                <Comment text={comment} />
              </li>
            ))}
          </ul>
        </Card>
      ) : (
        <ValueCard
          key={keyOf(item)}
          title={item.name}
          note={origin(item)}
          value={item.exactValue}
          before={round.previousRound?.context.find((other) => keyOf(other) === keyOf(item))?.exactValue.json}
          changesFirst={review}
        />
      ),
    );
}

function origin({ name, source, fromStep }: ReceivedFragment): string | undefined {
  if (source === "INPUT") return name === "input" ? "what the run began with" : "from the run’s input";
  if (source === "PREVIOUS_OUTPUT") return "from the round before";
  if (source === "CHECKPOINT") return "what the agent saved when it last asked";
  if (!fromStep) return undefined;
  return fromStep === name ? "the step’s output" : `from ${fromStep}`;
}

export function feedbackIn(item: ReceivedFragment): { by: string; comment: string }[] {
  if (item.source !== "FEEDBACK") return [];
  return entriesOf(readJson(item.exactValue.json)).map(([, entry]) => ({
    by: stringOf(memberOf(entry, "by")) ?? "",
    comment: stringOf(memberOf(entry, "comment")) ?? "",
  }));
}

export function Comment({ text }: { text: string | null }) {
  if (!text) return null;
  return (
    <blockquote className="comment">
      <Plain text={text} />
    </blockquote>
  );
}
