import { useRef } from "react";
import { SavedStepsDocument, type WorkflowDetailFragment } from "../api/generated";
import { useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import { StepGraph } from "../graph/StepGraph";
import { Card } from "../ui/Card";
import { Pending } from "../ui/states";
import { DefinitionEditor, type EditorHandle } from "./DefinitionEditor";

/** A definition beside the graph that was saved with it. It is for guests, who may not have a definition checked. */
export function SavedDefinition({ workflow }: { workflow: WorkflowDetailFragment }) {
  const editor = useRef<EditorHandle>(null);
  const { data, error } = useLiveQuery(SavedStepsDocument, { id: workflow.id });
  const nodes = data?.workflow?.currentRevision.steps.map((definition) => ({ definition }));
  return (
    <>
      {workflow.description && (
        <p>
          <Text>{workflow.description}</Text>
        </p>
      )}
      <div className="editor-columns">
        <div className="card">
          <DefinitionEditor ref={editor} text={workflow.definition} onSave={() => undefined} />
        </div>
        <Card title="Graph" flush>
          {nodes ? (
            <StepGraph nodes={nodes} onSelect={(stepId) => editor.current?.showStep(stepId)} />
          ) : (
            <Pending error={error} />
          )}
        </Card>
      </div>
    </>
  );
}
