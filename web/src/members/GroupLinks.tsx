import { Link } from "react-router";
import { Text } from "../content/Text";

/** Each group as a link to its members, or the words for having none. */
export function GroupLinks({ groups, none }: { groups: string[]; none: string }) {
  if (groups.length === 0) return none;
  return groups.map((group) => (
    <Link key={group} to={`/members?group=${encodeURIComponent(group)}`}>
      <Text>{group}</Text>
    </Link>
  ));
}
