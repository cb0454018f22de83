import type { ReceivedFragment, RoundFragment } from "../api/generated";
import { entriesOf, memberOf, readJson, stringOf } from "../content/json";
import { Plain, Text } from "../content/Text";
import { ValueCard } from "../content/ValueCard";
import { Card } from "../ui/Card";

/** The values that a round received. A review's are what it judges, so the work comes first and opens on its changes. */
export function Context({ round }: { round: RoundFragment }) {
  const review = round.type === "REVIEW";
  const rank = (item: ReceivedFragment) => ["FEEDBACK", "STEP", "INPUT", "PREVIOUS_OUTPUT"].indexOf(item.source);
  return round.context
    .toSorted((a, b) => rank(a) - rank(b))
    .map((item) =>
      item.source === "FEEDBACK" ? (
        <Card key={item.name} title="Feedback" level={3} note="why this is being done again">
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
          key={item.name}
          title={item.name}
          note={origin(item)}
          value={item.exactValue}
          before={round.previousRound?.context.find(({ name }) => name === item.name)?.exactValue.json}
          changesFirst={review}
        />
      ),
    );
}

function origin({ name, source, fromStep }: ReceivedFragment): string | undefined {
  if (source === "INPUT") return name === "input" ? "what the run began with" : "from the run’s input";
  if (source === "PREVIOUS_OUTPUT") return "from the round before";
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
