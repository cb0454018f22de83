import { Bot } from "lucide-react";
import type { WhoFragment } from "../api/generated";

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
      <bdi className="truncate">{member.name}</bdi>
    </span>
  );
}
