import { CircleAlert, CircleCheck, Hourglass, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../api/errors";
import { Text } from "../content/Text";
import type { Tone } from "./Status";

const icons = { neutral: Info, info: Hourglass, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone, action, children }: { tone: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = icons[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "bad" || tone === "warn" ? "alert" : "status"}>
      <Icon />
      <div className="notice-text">{children}</div>
      {action && <div className="row">{action}</div>}
    </div>
  );
}

/** Shows nothing while there is no error. */
export function ErrorNotice({ error }: { error: unknown }) {
  return error === undefined ? null : (
    <Notice tone="bad">
      <Text>{messageOf(error)}</Text>
    </Notice>
  );
}
