import type { ReactNode } from "react";
import type { RoundFragment, TallyFragment, VoicedFragment, WhoFragment } from "../api/generated";
import { Text } from "../content/Text";
import { InstructionsUsed } from "../members/Instructions";
import { Card } from "../ui/Card";
import { Holder } from "../ui/Member";
import { Status } from "../ui/Status";
import { count, label } from "../ui/words";
import { Comment } from "./Context";
import { standing } from "./round";

/** Who has decided and who is missing, rule by rule. */
export function QuorumCard({ round }: { round: RoundFragment }) {
  const { quorum } = round;
  if (!quorum) return null;
  const open = quorum.outcome === "PENDING";
  const counted = new Set(quorum.rules.flatMap((rule) => rule.ballots.map((ballot) => ballot.decision?.id)));
  const uncounted = standing(round).filter(({ id }) => !counted.has(id));
  const takenBack = round.decisions.filter((decision) => !counted.has(decision.id) && !uncounted.includes(decision));

  return (
    <Card title="Quorum" level={3} actions={!open && <Status of={quorum.outcome} />}>
      <div className="stack">
        {quorum.rules.map((rule, index) => (
          <div key={index} className="stack tight">
            <RuleHeading rule={rule} />
            <ul className="stack tight">
              {rule.ballots.map(({ seatId, holder, decision }) => (
                <Voice key={seatId} member={holder} decision={round.decisions.find(({ id }) => id === decision?.id)}>
                  {open ? "Yet to decide" : "Did not decide"}
                </Voice>
              ))}
              {rule.ballots.length === 0 && <li className="muted">Nobody is seated.</li>}
            </ul>
          </div>
        ))}
        {uncounted.length + quorum.excluded.length > 0 && (
          <div className="stack tight">
            <h4 className="eyebrow">Outside the rules</h4>
            <ul className="stack tight">
              {uncounted.map((decision) => (
                <Voice key={decision.id} member={decision.decider} decision={decision} />
              ))}
              {quorum.excluded.map(({ seatId, holder }) => (
                <Voice key={seatId} member={holder}>
                  Excluded
                </Voice>
              ))}
            </ul>
          </div>
        )}
        {takenBack.length > 0 && (
          <details>
            <summary>{count(takenBack.length, "superseded decision")}</summary>
            <ul className="stack tight">
              {takenBack.map((decision) => (
                <Voice key={decision.id} member={decision.decider} decision={decision} />
              ))}
            </ul>
          </details>
        )}
      </div>
    </Card>
  );
}

function RuleHeading({ rule }: { rule: TallyFragment["rules"][number] }) {
  const who = [`${label(rule.role)}s`, rule.group && `from ${rule.group}`, rule.humansOnly && "(people only)"];
  return (
    <>
      <div className="row between">
        <h4 className="eyebrow">{who.filter(Boolean).join(" ")}</h4>
        <span className="small">
          {rule.approvals} of {count(rule.required, "approval")}
        </span>
      </div>
      <div className="meter" aria-hidden>
        <span style={{ width: `${Math.min(100, (100 * rule.approvals) / rule.required)}%` }} />
      </div>
    </>
  );
}

/** A member and their decision, or else the children. */
function Voice({
  member,
  decision,
  children,
}: {
  member: WhoFragment;
  decision?: VoicedFragment;
  children?: ReactNode;
}) {
  return (
    <li>
      <div className="row between">
        <Holder member={member} />
        {decision ? <Status of={decision.verdict} /> : <span className="muted small">{children}</span>}
      </div>
      {decision?.override && <p className="hint">An admin’s override</p>}
      <Comment text={decision?.comment ?? null} />
      {decision?.note && (
        <p className="hint">
          Note: <Text>{decision.note}</Text>
        </p>
      )}
      {decision?.token && (
        <p className="hint">
          Given with {decision.token.name ? <Text>{`the token “${decision.token.name}”`}</Text> : "an unnamed token"}
          {decision.token.revokedAt && ", since revoked"}
        </p>
      )}
      {decision?.agentRevision && <InstructionsUsed revision={decision.agentRevision} />}
    </li>
  );
}
