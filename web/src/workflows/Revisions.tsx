import { History } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import {
  RestoreRevisionDocument,
  RevisionPairDocument,
  RevisionsDocument,
  type WorkflowDetailFragment,
} from "../api/generated";
import { useLiveQuery, useMutate } from "../api/hooks";
import { Diff } from "../content/Diff";
import { Plain, Text } from "../content/Text";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/Dialog";
import { Pager, useFilters } from "../ui/filters";
import { Segmented } from "../ui/Segmented";
import { Empty, Pending } from "../ui/states";
import { Time } from "../ui/Time";
import { useToast } from "../ui/Toasts";
import { label } from "../ui/words";
import { asText } from "./content";

export function Revisions({ workflow }: { workflow: WorkflowDetailFragment }) {
  const filters = useFilters();
  const after = filters.get("after");
  const { data, error } = useLiveQuery(RevisionsDocument, { id: workflow.id, after });
  const revisions = data?.workflow?.revisions;
  const asked = filters.get("number") ?? "";
  const shown = /^[1-9]\d{0,8}$/.test(asked) ? Number(asked) : workflow.revisionNumber;
  if (!revisions) return <Pending error={error} />;

  return (
    <div className="revisions">
      <div className="stack">
        <ul className="card picks" aria-label="Revisions">
          {revisions.nodes.map(({ id, number, status, createdAt, createdBy }) => (
            <li key={id}>
              <button
                aria-current={number === shown}
                onClick={() => filters.set({ number: String(number), after }, true)}
              >
                <span className="row between">
                  <strong>Revision {number}</strong> <span className="muted small">{label(status)}</span>
                </span>{" "}
                <span className="muted small">
                  <Text>{createdBy.name}</Text>, <Time at={createdAt} />
                </span>
              </button>
            </li>
          ))}
        </ul>
        <Pager page={revisions.pageInfo} />
      </div>
      <Revision key={shown} workflow={workflow} number={shown} />
    </div>
  );
}

type View = "changes" | "since" | "text";

function Revision({ workflow, number }: { workflow: WorkflowDetailFragment; number: number }) {
  const current = number === workflow.revisionNumber;
  const [view, setView] = useState<View>(number > 1 ? "changes" : "text");
  const { data, error } = useLiveQuery(RevisionPairDocument, {
    id: workflow.id,
    number,
    other: Math.max(1, number - 1),
  });
  if (!data) return <Pending error={error} />;
  const { shown, other } = data.workflow ?? {};
  if (!shown || !other) return <Empty title={`There is no revision ${number}`} />;

  const views: [View, string][] = [["text", "Text"]];
  if (!current) views.unshift(["since", "Changed since"]);
  if (number > 1) views.unshift(["changes", "What it changed"]);
  const actions = (
    <div className="row">
      {views.length > 1 && <Segmented label="View" options={views} value={view} onChange={setView} />}
      {!current && workflow.viewerCanEdit && <Restore workflow={workflow} number={number} />}
    </div>
  );
  return (
    <Card title={`Revision ${number}`} note={current && "current"} actions={actions} flush={view !== "text"}>
      {view === "changes" && <Diff before={asText(other)} after={asText(shown)} code folded />}
      {view === "since" && <Diff before={asText(shown)} after={asText(workflow)} code folded />}
      {view === "text" && <Plain text={shown.definition} code />}
    </Card>
  );
}

function Restore({ workflow, number }: { workflow: WorkflowDetailFragment; number: number }) {
  const mutate = useMutate();
  const toast = useToast();
  const [, setParams] = useSearchParams();
  const restore = async () => {
    const input = { workflowId: workflow.id, expectedRevision: workflow.revisionNumber, number };
    await mutate(RestoreRevisionDocument, { input });
    toast(`Revision ${number} is restored.`);
    setParams({}, { replace: true });
  };
  return (
    <DialogButton
      button={
        <>
          <History /> Restore
        </>
      }
      title={`Restore revision ${number}?`}
      submit="Restore"
      onSubmit={restore}
    >
      <p>Its name, description and definition are saved as a new revision. No revision is lost.</p>
    </DialogButton>
  );
}
