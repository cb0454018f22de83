import { CloudAlert } from "lucide-react";
import { useEffect, type ComponentType } from "react";
import { createBrowserRouter, Link, Navigate, useRouteError } from "react-router";
import { pairwise } from "rxjs";
import { messageOf } from "../api/errors";
import { useConnection } from "../api/hooks";
import { useTitle } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { Shell } from "./Shell";

/** A route whose code loads on its first visit. */
function page<Name extends string>(path: string, load: () => Promise<Record<Name, ComponentType>>, name: Name) {
  const lazy = () =>
    load().then(
      (code) => ({ Component: code[name] }),
      () => ({ Component: NotFetched }),
    );
  return { path, lazy };
}

/** A browser never retries a failed import, so only a reload helps. It happens when the connection returns. */
function NotFetched() {
  const { live } = useConnection();
  useEffect(() => {
    const returns = live.pipe(pairwise()).subscribe(([was, is]) => {
      if (is && !was) location.reload();
    });
    return () => returns.unsubscribe();
  }, [live]);
  return <Failure>The server cannot be reached, or has been upgraded since this tab was opened.</Failure>;
}

export function createAppRouter() {
  return createBrowserRouter([
    {
      Component: Shell,
      children: [
        {
          ErrorBoundary: Crashed,
          HydrateFallback: Pending,
          children: [
            { index: true, element: <Navigate to="/inbox" replace /> },
            page("inbox/:stepRunId?", () => import("../inbox/InboxPage"), "InboxPage"),
            page("decided/:stepRunId?", () => import("../inbox/DecidedPage"), "DecidedPage"),
            page("runs", () => import("../runs/RunsPage"), "RunsPage"),
            page("runs/:runId", () => import("../run/RunPage"), "RunPage"),
            page("workflows", () => import("../workflows/WorkflowsPage"), "WorkflowsPage"),
            page("workflows/:key/:tab?", () => import("../workflows/WorkflowPage"), "WorkflowPage"),
            page("new-workflow", () => import("../workflows/NewWorkflowPage"), "NewWorkflowPage"),
            page("members", () => import("../members/MembersPage"), "MembersPage"),
            page("members/:memberId", () => import("../members/MemberPage"), "MemberPage"),
            page("webhooks/:webhookId?", () => import("../notifications/WebhooksPage"), "WebhooksPage"),
            page("audit", () => import("../audit/AuditPage"), "AuditPage"),
            page("account", () => import("../members/AccountPage"), "AccountPage"),
            { path: "*", Component: UnknownPage },
          ],
        },
      ],
    },
  ]);
}

function UnknownPage() {
  useTitle("Not found");
  return (
    <Empty level={1} title="There is no such page" action={<Link to="/inbox">Go to your inbox</Link>}>
      The address may be mistyped.
    </Empty>
  );
}

function Crashed() {
  return <Failure>{messageOf(useRouteError())}</Failure>;
}

function Failure({ children }: { children: string }) {
  const reload = (
    <button className="button" onClick={() => location.reload()}>
      Reload
    </button>
  );
  return (
    <Empty level={1} title="This page could not be shown" icon={CloudAlert} action={reload}>
      {children}
    </Empty>
  );
}
