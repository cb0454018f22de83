import { ShieldX } from "lucide-react";
import { Link } from "react-router";
import { AuditLogDocument, SigningKeysDocument, type AuditLogQuery } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { useViewer } from "../app/viewer";
import { Plain, Text } from "../content/Text";
import { Card } from "../ui/Card";
import { Pager, SearchFilter, useFilters } from "../ui/filters";
import { PageHeader } from "../ui/PageHeader";
import { Empty, Pending } from "../ui/states";
import { exactTime } from "../ui/Time";
import { Download } from "./Download";

/** Every change to the space's members, tokens, workflows and access, for admins. */
export function AuditPage() {
  const { can } = useViewer();
  return (
    <div className="page stack">
      <PageHeader title="Audit log" />
      {can("ADMIN") ? <Log /> : <Empty icon={ShieldX} title="Only admins read the audit log" />}
    </div>
  );
}

function Log() {
  const filters = useFilters();
  const filter = { actorId: filters.get("by"), subjectId: filters.get("subject") };
  const { data, error } = useLiveQuery(AuditLogDocument, { filter, after: filters.get("after") });
  return (
    <>
      <div className="filters">
        <SearchFilter name="by" label="By (a handle)" />
        <SearchFilter name="subject" label="About (a handle or key)" />
      </div>
      <div className="columns">
        <div className="stack">
          {!data && <Pending error={error} />}
          {data?.auditLog.nodes.length === 0 && (
            <Empty title="No entry matches" action={<Link to="/audit">Clear the filters</Link>}>
              A filter takes a whole handle or key.
            </Empty>
          )}
          <ol className="card rows" aria-label="Entries">
            {data?.auditLog.nodes.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ol>
          {data && <Pager page={data.auditLog.pageInfo} />}
        </div>
        <Keys />
      </div>
    </>
  );
}

function Entry({ entry }: { entry: AuditLogQuery["auditLog"]["nodes"][number] }) {
  return (
    <li>
      <p>
        <Text>{entry.message}</Text>
      </p>
      <details>
        <summary className="small">
          Entry {entry.seq} · {entry.action} · <time dateTime={entry.at}>{exactTime(entry.at)}</time>
          {entry.envelope === null && " · not signed"}
        </summary>
        <Plain text={indented(entry.statement)} code />
      </details>
    </li>
  );
}

/** A statement that was damaged in the database is shown as it is. */
function indented(statement: string): string {
  try {
    return JSON.stringify(JSON.parse(statement), null, 2);
  } catch {
    return statement;
  }
}

function Keys() {
  const { data, error } = useLiveQuery(SigningKeysDocument, {});
  const keys = data?.signingKeys ?? [];
  const download = keys.length > 0 && (
    <Download text={keys.map((key) => key.publicKey).join("")} file="quorate.pem">
      Download
    </Download>
  );
  return (
    <Card title="Signing keys" actions={download}>
      <div className="stack tight">
        {!data && <Pending error={error} />}
        {data && !keys.some((key) => key.current) && (
          <p>The server has no signing key, so it signs no entries and no receipts.</p>
        )}
        {keys.map((key) => (
          <p key={key.id}>
            <span className="code">{key.id}</span> {key.current && <span className="badge neutral">Current</span>}
          </p>
        ))}
        <p className="hint">
          This page checks no signatures. <code>quorate verify --audit --key quorate.pem</code> does, and{" "}
          <code>quorate audit</code> exports the log.
        </p>
      </div>
    </Card>
  );
}
