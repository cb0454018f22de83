import { Bot } from "lucide-react";
import type { WhoFragment } from "../api/generated";
import { Text } from "../content/Text";

export function Avatar({ member }: { member: WhoFragment }) {
  if (member.__typename === "Agent") {
    return (
      <span className="avatar agent" role="img" aria-label="Agent">
        <Bot />
      </span>
    );
  }
  const initials = (member.name.match(/(?<=^|\s)\S/gu) ?? []).slice(0, 2).join("").toUpperCase();
  const hue = member.handle.toLowerCase().charCodeAt(0) % 5;
  return <span className={`avatar hue-${hue}`} aria-hidden data-initials={initials} />;
}

export function Member({ member }: { member: WhoFragment }) {
  return (
    <span className="member" title={member.handle}>
      <Avatar member={member} />
      <span className="truncate">
        <Text>{member.name}</Text>
      </span>
    </span>
  );
}

/** A member in a seat, where it matters whether they can still act. */
export function Holder({ member }: { member: WhoFragment }) {
  return (
    <span className="member">
      <Member member={member} />
      {!member.active && <span className="badge warn">Inactive</span>}
    </span>
  );
}
