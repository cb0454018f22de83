import { Link } from "react-router";
import { SameWorkDocument, type ItemFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { whySuperseded } from "../review/round";
import { Card } from "../ui/Card";
import { Member } from "../ui/Member";
import { Status } from "../ui/Status";
import { Time } from "../ui/Time";

/** Verdicts from other rounds, reviews and runs on exactly the work that this review judges. */
export function SameWork({ item, digest }: { item: ItemFragment; digest: string }) {
  const found = useLiveQuery(SameWorkDocument, { digest }).data?.decisions;
  const others = found?.nodes.filter(({ stepRun }) => stepRun.id !== item.id) ?? [];
  if (others.length === 0) return null;
  return (
    <Card title="Verdicts on the same work" level={3} note={found?.pageInfo.hasNextPage && "the latest"}>
      <ul className="stack">
        {others.map((decision) => {
          const { id, stepId, round, run } = decision.stepRun;
          const place = `${stepId}, round ${round}`;
          const superseded = whySuperseded(decision);
          return (
            <li key={decision.id}>
              <div className="row between">
                <Member member={decision.decider} />
                <Status of={decision.verdict} />
              </div>
              <p className="hint">
                <Link to={`/inbox/${id}`}>
                  <Text>{run.id === item.run.id ? place : `${run.title}: ${place}`}</Text>
                </Link>
                {run.id !== item.run.id && " (another run)"} · <Time at={decision.decidedAt} />
                {superseded && ` · ${superseded}`}
              </p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
