import { AgentRevisionsDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Card } from "../ui/Card";
import { Pager, useFilters } from "../ui/filters";
import { Pending } from "../ui/states";
import { Instructions, Saved } from "./Instructions";

export function AgentRevisions({ agentId }: { agentId: string }) {
  const { data, error } = useLiveQuery(AgentRevisionsDocument, { id: agentId, after: useFilters().get("after") });
  const revisions = data?.member?.__typename === "Agent" ? data.member.revisions : undefined;
  return (
    <Card title="Revisions" note="newest first" flush>
      {!revisions && <Pending error={error} />}
      <ul className="rows">
        {revisions?.nodes.map((revision) => (
          <li key={revision.id}>
            <Instructions revision={revision}>
              <strong>Revision {revision.number}</strong>, <Saved revision={revision} />
            </Instructions>
          </li>
        ))}
      </ul>
      {revisions && <Pager page={revisions.pageInfo} />}
    </Card>
  );
}
