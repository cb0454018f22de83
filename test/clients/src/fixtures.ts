import assert from "node:assert/strict";

import { graphql } from "./generated";
import type { Server } from "./server";

const CreateWorkflow = graphql(`
  mutation CreateWorkflow($definition: String!) {
    createWorkflow(input: { name: "Note", key: "note", status: PUBLISHED, definition: $definition }) {
      workflow {
        id
      }
    }
  }
`);

export const StartRun = graphql(`
  mutation StartRun($input: JSON) {
    startRun(input: { workflowId: "note", input: $input }) {
      run {
        id
        status
        input
        steps {
          id
          status
        }
      }
    }
  }
`);

export const SubmitStep = graphql(`
  mutation SubmitStep($stepRunId: ID!) {
    submitStep(input: { stepRunId: $stepRunId, output: "done" }) {
      stepRun {
        id
        status
      }
    }
  }
`);

export const RunStatus = graphql(`
  subscription RunStatus($runId: ID!) {
    runStatus(runId: $runId) {
      id
      status
      steps {
        id
        status
      }
    }
  }
`);

/** Publishes a workflow whose one step waits for the admin. */
export async function publishNote(server: Server): Promise<void> {
  const definition = JSON.stringify({
    steps: [{ step_id: "write", type: "human_task", target: "admin", prompt: "Write a note." }],
  });
  await server.request(CreateWorkflow, { definition });
}

/** Starts a run of that workflow, which succeeds when `finish` is called. */
export async function startNote(server: Server): Promise<{ runId: string; finish: () => Promise<unknown> }> {
  const run = (await server.request(StartRun, {})).startRun?.run;
  const step = run?.steps[0];
  assert.ok(run && step);
  return { runId: run.id, finish: () => server.request(SubmitStep, { stepRunId: step.id }) };
}
