import type { ComponentType } from "react";
import { createBrowserRouter, Link, Navigate, useRouteError } from "react-router";
import { messageOf } from "../api/errors";
import { useTitle } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { Shell } from "./Shell";

/** A route whose code loads on its first visit. */
function page<Name extends string>(path: string, load: () => Promise<Record<Name, ComponentType>>, name: Name) {
  return { path, lazy: async () => ({ Component: (await load())[name] }) };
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
            page("runs", () => import("../runs/RunsPage"), "RunsPage"),
            page("runs/:runId", () => import("../run/RunPage"), "RunPage"),
            page("workflows", () => import("../workflows/WorkflowsPage"), "WorkflowsPage"),
            page("workflows/:key/:tab?", () => import("../workflows/WorkflowPage"), "WorkflowPage"),
            page("new-workflow", () => import("../workflows/NewWorkflowPage"), "NewWorkflowPage"),
            page("members", () => import("../members/MembersPage"), "MembersPage"),
            page("members/:memberId", () => import("../members/MemberPage"), "MemberPage"),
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
  const reload = (
    <button className="button" onClick={() => location.reload()}>
      Reload
    </button>
  );
  return (
    <Empty level={1} title="This page could not be shown" action={reload}>
      {messageOf(useRouteError())}
    </Empty>
  );
}
