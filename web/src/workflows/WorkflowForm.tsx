import { CircleAlert, CircleCheck, TriangleAlert, Workflow } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { isTransient } from "../api/errors";
import { CheckDefinitionDocument, type GraphStepFragment, type ProblemFragment } from "../api/generated";
import { useConnection } from "../api/hooks";
import { Text } from "../content/Text";
import { StepGraph } from "../graph/StepGraph";
import { Card } from "../ui/Card";
import { TextField } from "../ui/Field";
import { ErrorNotice } from "../ui/Notice";
import { Empty, Pending } from "../ui/states";
import { useDebounced } from "../ui/useDebounced";
import type { Content } from "./content";
import { DefinitionEditor, type EditorHandle } from "./DefinitionEditor";

interface Check {
  /** The text that the problems are about. */
  of?: string;
  valid?: boolean;
  problems: ProblemFragment[];
  /** Those of the last text that was valid. */
  steps: GraphStepFragment[];
  error?: unknown;
}

/** Has the server check the definition whenever typing pauses. */
function useCheck(text: string): Check {
  const { client } = useConnection();
  const definition = useDebounced(text, 300);
  const [check, setCheck] = useState<Check>({ problems: [], steps: [] });
  useEffect(() => {
    let wanted = true;
    const ask = async () => {
      try {
        const variables = { definition };
        const { data } = await client.query({ query: CheckDefinitionDocument, variables, fetchPolicy: "no-cache" });
        if (!wanted || !data) return;
        const { valid, problems, steps } = data.checkDefinition;
        setCheck((last) => ({ of: definition, valid, problems, steps: valid ? steps : last.steps }));
      } catch (error) {
        if (wanted) setCheck(({ steps }) => ({ of: definition, problems: [], steps, error }));
        if (isTransient(error)) setTimeout(() => wanted && void ask(), 3000);
      }
    };
    void ask();
    return () => {
      wanted = false;
    };
  }, [client, definition]);
  return check;
}

interface Props {
  content: Content;
  /** Absent for those who may only read. */
  onChange?: (content: Content) => void;
  onSubmit?: () => void;
  /** A field to stand after the name. */
  keyField?: ReactNode;
  /** The form's buttons. */
  children?: ReactNode;
}

/** The definition's text beside its graph, with its problems marked as one types. */
export function WorkflowForm({ content, onChange, onSubmit, keyField, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const editor = useRef<EditorHandle>(null);
  const check = useCheck(content.definition);

  return (
    <form
      ref={form}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.();
      }}
    >
      {onChange ? (
        <div className="name-fields">
          <TextField
            label="Name"
            required
            value={content.name}
            onChange={(event) => onChange({ ...content, name: event.target.value })}
          />
          {keyField}
          <TextField
            label="Description"
            value={content.description}
            onChange={(event) => onChange({ ...content, description: event.target.value })}
          />
        </div>
      ) : (
        content.description && (
          <p>
            <Text>{content.description}</Text>
          </p>
        )
      )}
      <div className="editor-columns">
        <div className="card">
          <DefinitionEditor
            ref={editor}
            text={content.definition}
            problems={check.of === content.definition ? check.problems : undefined}
            onChange={onChange && ((definition) => onChange({ ...content, definition }))}
            onSave={() => form.current?.requestSubmit()}
          />
          <Problems check={check} onPick={(problem) => editor.current?.showProblem(problem)} />
        </div>
        <Card title="Graph" note={check.valid === false && check.steps.length > 0 && "as it last was valid"} flush>
          {check.of === undefined && <Pending />}
          {check.of !== undefined && check.steps.length === 0 && (
            <Empty level={3} icon={Workflow} title="No graph yet">
              It appears once the definition has no errors.
            </Empty>
          )}
          {check.steps.length > 0 && (
            <StepGraph
              nodes={check.steps.map((definition) => ({ definition }))}
              onSelect={(stepId) => editor.current?.showStep(stepId)}
            />
          )}
        </Card>
      </div>
      {onChange && <div className="action-bar stack tight">{children}</div>}
    </form>
  );
}

function Problems({ check, onPick }: { check: Check; onPick: (problem: ProblemFragment) => void }) {
  return (
    <div className="problems" role="status" aria-label="Problems">
      <ErrorNotice error={check.error} />
      {check.valid && check.problems.length === 0 && (
        <p className="good">
          <CircleCheck /> No problems
        </p>
      )}
      {check.problems.map((problem, index) => (
        <button
          key={index}
          type="button"
          className={problem.severity === "ERROR" ? "bad" : "warn"}
          onClick={() => onPick(problem)}
        >
          {problem.severity === "ERROR" ? (
            <CircleAlert role="img" aria-label="Error" />
          ) : (
            <TriangleAlert role="img" aria-label="Warning" />
          )}
          <span>
            {problem.line !== null && <span className="muted">Line {problem.line}: </span>}
            <Text>{problem.message}</Text>
          </span>
        </button>
      ))}
    </div>
  );
}
