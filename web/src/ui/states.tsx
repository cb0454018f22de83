import { CloudAlert, SearchX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { messageOf } from "../api/errors";
import { useConnection } from "../api/hooks";
import { useTitle } from "./PageHeader";

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  level?: 1 | 2 | 3;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ title, icon: Icon = SearchX, level = 2, action, children }: EmptyProps) {
  const Heading = `h${level}` as const;
  return (
    <div className="empty">
      <Icon />
      <Heading>{title}</Heading>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

/** What stands in for data that has not arrived: a placeholder, or the reason and a way to try again. */
export function Pending({ error }: { error?: unknown }) {
  const connection = useConnection();
  if (error === undefined) {
    return (
      <div className="skeleton" role="status" aria-label="Loading">
        <span />
        <span />
        <span />
      </div>
    );
  }
  const retry = (
    <button className="button" onClick={() => void connection.refresh()}>
      Try again
    </button>
  );
  return (
    <div role="alert">
      <Empty icon={CloudAlert} title="This did not load" action={retry}>
        {messageOf(error)}
      </Empty>
    </div>
  );
}

export function Missing({ what, list }: { what: string; list: string }) {
  useTitle("Not found");
  return (
    <Empty level={1} title={`There is no such ${what}`} action={<Link to={list}>See all {what}s</Link>}>
      The address may be mistyped, or lead to something that you may not read.
    </Empty>
  );
}
