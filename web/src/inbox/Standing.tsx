import { ArrowRight } from "lucide-react";
import { Link } from "react-router";
import type { ItemFragment, Verdict } from "../api/generated";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { isOpen, standing } from "../review/round";
import { Notice } from "../ui/Notice";
import { lookOf, type Tone } from "../ui/Status";
import { label } from "../ui/words";

const done: Record<Verdict, string> = {
  APPROVED: "You approved",
  CHANGES_REQUESTED: "You requested changes",
  REJECTED: "You rejected",
};

/** Says where the viewer stands once an item no longer simply waits for them, and offers the way on. */
export function Standing({ item, next }: { item: ItemFragment; next?: string }) {
  const { member } = useViewer();
  const latest = item.run.steps.find(({ stepId }) => stepId === item.stepId);
  const newRound = item.superseded && latest && isOpen(latest.status) ? latest : undefined;
  const said = describe(item, member.id, newRound?.round);
  if (!said) return null;

  const onward = newRound
    ? ([`/inbox/${newRound.id}`, `Open round ${newRound.round}`] as const)
    : next && [next, "Next item"];
  const action = onward && (
    <Link className="button" to={onward[0]}>
      {onward[1]} <ArrowRight />
    </Link>
  );
  return (
    <Notice tone={said.tone} action={action}>
      <strong>{said.lead}</strong> <Text>{said.rest}</Text>
    </Notice>
  );
}

function describe(item: ItemFragment, viewerId: string, newRound?: number) {
  const say = (tone: Tone, lead: string, rest = "") => ({ tone, lead, rest });
  const mine = standing(item).findLast(({ decider }) => decider.id === viewerId);
  const acted = mine ? `${done[mine.verdict]}.` : item.completedBy?.id === viewerId ? "You submitted this." : undefined;

  if (item.superseded) {
    const progress = newRound ? `Round ${newRound} is ready.` : "The work is being done again.";
    const rest = item.run.status === "RUNNING" || newRound ? progress : "The run has ended since.";
    if (mine?.verdict === "CHANGES_REQUESTED") return say("neutral", `${done[mine.verdict]}.`, rest);
    const closed = item.type === "REVIEW" ? "takes no more verdicts" : "has been replaced";
    return say("warn", "The work has changed.", `Round ${item.round}, shown here, ${closed}. ${rest}`);
  }
  if (item.status === "PENDING") return say("neutral", "This step has not opened yet.");
  if (!isOpen(item.status)) {
    const outcome = item.quorum && item.quorum.outcome !== "ABANDONED" ? item.quorum.outcome : item.status;
    const ending = `${item.type === "REVIEW" ? "The review" : "The step"} has ended: ${label(outcome).toLowerCase()}.`;
    const [tone] = lookOf(outcome);
    return acted ? say(tone, acted, ending) : say(tone, ending, item.errorMessage ?? "");
  }
  if (acted) return say(mine?.verdict === "APPROVED" ? "good" : "neutral", acted, "The review is still open.");
  const question = item.viewerCanSubmit ? undefined : item.questions.at(-1);
  if (question?.viewerCanAnswer) return undefined;
  if (question?.answeredAt) return say("good", "The question has been answered.", "The task goes on.");
  if (item.viewerSeats.length === 0 && !item.viewerCanSubmit) return say("neutral", "This is not waiting for you.");
  return undefined;
}
