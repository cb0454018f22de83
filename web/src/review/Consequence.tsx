import type { ForeseenFragment, Verdict } from "../api/generated";
import { Text } from "../content/Text";
import { Notice } from "../ui/Notice";

const endings: Record<Verdict, string> = {
  APPROVED: "as approved",
  CHANGES_REQUESTED: "with a request for changes",
  REJECTED: "as rejected",
};

const listing = new Intl.ListFormat("en");

interface Props {
  forecast: ForeseenFragment | null | undefined;
  /** The review that the member is looking at. */
  stepId: string;
  /** The verdict about to be given, if the action is one. */
  verdict?: Verdict;
}

/** Says beforehand that an action settles a review, and what follows. It shows nothing for one that settles none. */
export function Consequence({ forecast, stepId, verdict }: Props) {
  if (!forecast?.settles.length) return null;
  const { settles, reworks, failsRun } = forecast;
  const closed = settles.map(
    (review) => `${review.stepId === stepId ? "the review" : review.stepId} ${endings[review.outcome]}`,
  );
  const rejects = settles.some(({ outcome }) => outcome === "REJECTED");
  const rest = [
    verdict === "CHANGES_REQUESTED" && rejects && reworks.length === 0 && "The work cannot be sent back from here.",
    reworks.length > 0 && `The work goes back: ${listing.format(reworks)} will be done again.`,
    failsRun && "The run fails.",
  ];
  return (
    <Notice tone={rejects ? "warn" : "neutral"}>
      <strong>
        <Text>{`This settles ${listing.format(closed)}.`}</Text>
      </strong>{" "}
      <Text>{rest.filter(Boolean).join(" ")}</Text>
    </Notice>
  );
}
