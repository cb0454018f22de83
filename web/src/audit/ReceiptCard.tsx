import { ReceiptDocument, type RoundFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { Card } from "../ui/Card";
import { Pending } from "../ui/states";
import { exactTime } from "../ui/Time";
import { count, label } from "../ui/words";
import { Download } from "./Download";

/** The part of a receipt's statement that the card shows. */
interface Statement {
  subject: { name: string; digest: { sha256: string } }[];
  predicate: {
    outcome: string;
    settledBy: string;
    settledAt: string;
    seatChanges: unknown[];
  };
}

function statementIn(envelope: string): Statement | undefined {
  try {
    const { payload } = JSON.parse(envelope) as { payload: string };
    const bytes = Uint8Array.from(atob(payload), (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes)) as Statement;
  } catch {
    return undefined;
  }
}

/** The signed receipt of a review that has settled. The page shows what it says, and does not check its signature. */
export function ReceiptCard({ round }: { round: RoundFragment }) {
  const outcome = round.quorum?.outcome;
  return outcome && outcome !== "PENDING" && outcome !== "ABANDONED" ? <Settled id={round.id} /> : null;
}

function Settled({ id }: { id: string }) {
  const { data, error } = useLiveQuery(ReceiptDocument, { id });
  const receipt = data?.stepRun?.receipt;
  const statement = receipt && statementIn(receipt.envelope);
  const download = receipt && (
    <Download text={`${receipt.envelope}\n`} file="receipt.json">
      Download
    </Download>
  );
  return (
    <Card title="Receipt" level={3} actions={download}>
      {!data && <Pending error={error} />}
      {data && !receipt && <p className="muted">Nothing was signed when this review settled.</p>}
      {receipt && !statement && <p className="muted">The stored receipt is damaged.</p>}
      {receipt && statement && <Summary statement={statement} keyId={receipt.keyId} />}
    </Card>
  );
}

function Summary({ statement: { subject, predicate }, keyId }: { statement: Statement; keyId: string }) {
  const { seatChanges } = predicate;
  return (
    <div className="stack tight">
      <p>
        {label(predicate.outcome)} by {predicate.settledBy}, {exactTime(predicate.settledAt)}.
        {seatChanges.length > 0 && ` It lists ${count(seatChanges.length, "seat change")} made by hand.`}
      </p>
      <details>
        <summary>What it covers, and how to check it</summary>
        <div className="stack tight">
          <dl className="pairs">
            {subject.map(({ name, digest }) => (
              <div key={name}>
                <dt>
                  <Text>{name}</Text>
                </dt>
                <dd className="code">SHA-256 {digest.sha256}</dd>
              </div>
            ))}
            <div>
              <dt>Signing key</dt>
              <dd className="code">{keyId}</dd>
            </div>
          </dl>
          <p className="hint">
            This page has not checked the signature. With your own copy of the public key,{" "}
            <code>quorate verify receipt.json --key quorate.pem</code> does.
          </p>
        </div>
      </details>
    </div>
  );
}
