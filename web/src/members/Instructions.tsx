import { useState, type ReactNode } from "react";
import { InstructionsDocument, type RevisionRefFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Plain, Text } from "../content/Text";
import { Pending } from "../ui/states";
import { Time } from "../ui/Time";

/** One revision of an agent, folded. Its text may be long, and is read only once it is opened. */
export function Instructions({ revision, children }: { revision: RevisionRefFragment; children: ReactNode }) {
  const [opened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>{children}</summary>
      {opened && <RevisionText id={revision.id} />}
    </details>
  );
}

/** The instructions under which an agent did a task or gave a verdict. */
export function InstructionsUsed({ revision }: { revision: RevisionRefFragment }) {
  return (
    <Instructions key={revision.id} revision={revision}>
      Instructions, revision {revision.number}
      {revision.agent.revisionNumber > revision.number && " (changed since)"}
    </Instructions>
  );
}

export function Saved({ revision: { createdBy, createdAt } }: { revision: RevisionRefFragment }) {
  return (
    <>
      saved {createdBy && <Text>{`by ${createdBy.name}`}</Text>} <Time at={createdAt} />
    </>
  );
}

function RevisionText({ id }: { id: string }) {
  const { data, error } = useLiveQuery(InstructionsDocument, { id });
  if (data?.node?.__typename !== "AgentRevision") return <Pending error={error} />;
  const { name, description, instructions } = data.node;
  return (
    <div className="comment stack tight">
      <p className="hint">
        <Text>{[name, description].filter(Boolean).join(": ")}</Text> · <Saved revision={data.node} />
      </p>
      {instructions ? <Plain text={instructions} /> : <p className="muted">It had no instructions.</p>}
    </div>
  );
}
