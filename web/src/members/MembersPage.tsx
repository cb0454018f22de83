import { Link } from "react-router";
import { MembersDocument } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Text } from "../content/Text";
import { Pager, SearchFilter, SelectFilter, useFilters } from "../ui/filters";
import { Avatar } from "../ui/Member";
import { PageHeader } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { AddAgent, AddPerson } from "./AddMember";
import { AwayBadge } from "./Away";
import { accessLabel } from "./fields";
import { Groups } from "./Groups";

export function MembersPage() {
  const { can } = useViewer();
  const filters = useFilters();
  const { data, error } = useLiveQuery(MembersDocument, {
    kind: filters.oneOf("kind", ["USER", "AGENT"]),
    group: filters.get("group"),
    search: filters.get("search"),
    after: filters.get("after"),
  });
  const actions = (
    <>
      {can("EDITOR") && <AddAgent />}
      {can("ADMIN") && <AddPerson />}
    </>
  );

  return (
    <div className="page stack">
      <PageHeader title="Members" actions={actions} />
      <div className="filters">
        <SearchFilter name="search" label="Search members" />
        <SelectFilter
          name="kind"
          label="Kind"
          options={[
            ["", "All kinds"],
            ["user", "People"],
            ["agent", "Agents"],
          ]}
        />
      </div>
      <div className="columns">
        <div className="stack">
          {!data && <Pending error={error} />}
          {data?.members.nodes.length === 0 && (
            <Empty title="No member matches" action={<Link to="/members">Clear the filters</Link>} />
          )}
          <ul className="card rows" aria-label="Members">
            {data?.members.nodes.map((member) => (
              <li key={member.id} className="member-row">
                <Avatar member={member} />
                <div className="row-main">
                  <Link className="row-link truncate" to={`/members/${member.id}`}>
                    <Text>{member.name}</Text>
                  </Link>
                  <span className="muted small truncate">
                    {[member.handle, member.__typename === "User" ? member.email : member.description]
                      .filter(Boolean)
                      .join(" · ")}
                  </span>
                </div>
                <span className="row snug end wide-only">
                  {member.__typename === "User" && <AwayBadge away={member.away} />}
                  {member.groups.map((group) => (
                    <span key={group} className="badge neutral">
                      <Text>{group}</Text>
                    </span>
                  ))}
                </span>
                <span className="muted small">{member.active ? accessLabel(member) : "Inactive"}</span>
              </li>
            ))}
          </ul>
          {data && <Pager page={data.members.pageInfo} />}
        </div>
        <Groups />
      </div>
    </div>
  );
}
