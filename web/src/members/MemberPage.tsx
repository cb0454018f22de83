import { Link, useParams } from "react-router";
import { MemberDocument, type MemberDetailFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Plain, Text } from "../content/Text";
import { Card } from "../ui/Card";
import { PageHeader } from "../ui/PageHeader";
import { Missing, Pending } from "../ui/states";
import { Time } from "../ui/Time";
import { AgentRevisions } from "./AgentRevisions";
import { Away } from "./Away";
import { EditAgent } from "./EditAgent";
import { EditMember, ToggleActive } from "./EditMember";
import { accessLabel } from "./fields";
import { GroupLinks } from "./GroupLinks";
import { AgentOwners } from "./Owners";
import { SingleSignOn } from "./SingleSignOn";
import { Tokens } from "./Tokens";

export function MemberPage() {
  const { memberId = "" } = useParams();
  return <LoadedMember key={memberId} id={memberId} />;
}

function LoadedMember({ id }: { id: string }) {
  const { data, error } = useLiveQuery(MemberDocument, { id });
  return (
    <div className="page narrow stack">
      {!data && <Pending error={error} />}
      {data?.member === null && <Missing what="member" list="/members" />}
      {data?.member && <Profile member={data.member} />}
    </div>
  );
}

function Profile({ member }: { member: MemberDetailFragment }) {
  const viewer = useViewer();
  const admin = viewer.can("ADMIN");
  const agent = member.__typename === "Agent" ? member : undefined;
  return (
    <>
      <PageHeader
        title={member.name}
        back={["/members", "Members"]}
        badges={!member.active && <span className="badge neutral">Inactive</span>}
        actions={admin && <ToggleActive member={member} />}
      >
        <span>{agent ? "Agent" : "Person"}</span>
        <span>
          Added <Time at={member.createdAt} />
        </span>
        <Link to={`/decided?by=${encodeURIComponent(member.handle)}`}>Decisions</Link>
        {admin && <Link to={`/audit?subject=${encodeURIComponent(member.handle)}`}>Changes</Link>}
      </PageHeader>
      <Card title="Profile" actions={admin && <EditMember member={member} />}>
        <dl className="pairs">
          <div>
            <dt>Handle</dt>
            <dd>{member.handle}</dd>
          </div>
          {member.__typename === "User" && (
            <div>
              <dt>Email</dt>
              <dd>
                <Text>{member.email || "None"}</Text>
              </dd>
            </div>
          )}
          <div>
            <dt>Access</dt>
            <dd>{accessLabel(member)}</dd>
          </div>
          <div>
            <dt>Groups</dt>
            <dd className="row">
              <GroupLinks groups={member.groups} none="None" />
            </dd>
          </div>
        </dl>
      </Card>
      {!agent && <Away member={member} />}
      {agent && <AgentOwners agent={agent} />}
      {agent && (
        <Card
          title="Instructions"
          note={`revision ${agent.revisionNumber}`}
          actions={agent.viewerCanEdit && <EditAgent agent={agent} />}
        >
          <div className="stack tight">
            {agent.description && (
              <p className="muted">
                <Text>{agent.description}</Text>
              </p>
            )}
            {agent.instructions ? (
              <Plain text={agent.instructions} />
            ) : (
              <p className="muted">It has no instructions.</p>
            )}
          </div>
        </Card>
      )}
      <SingleSignOn member={member} />
      {agent && <AgentRevisions agentId={agent.id} />}
      {(admin || viewer.member.id === member.id) && <Tokens member={member} />}
    </>
  );
}
