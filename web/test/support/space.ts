import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

/** The server that setup.ts started. */
export function server() {
  return JSON.parse(process.env.TEST_SERVER ?? "") as { url: string; adminToken: string; issuer: string };
}

export function example(name: string): Promise<string> {
  return readFile(join(import.meta.dirname, "../../../examples", name), "utf8");
}

/** The value of the document's one field. `variables` is JSON text where a number must keep its digits. */
async function call<Result>(token: string, query: string, variables: object | string = {}): Promise<Result> {
  const response = await fetch(`${server().url}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: `{"query": ${JSON.stringify(query)}, "variables": ${typeof variables === "string" ? variables : JSON.stringify(variables)}}`,
  });
  const { data, errors } = (await response.json()) as { data: Record<string, Result>; errors?: unknown };
  if (errors) throw new Error(`${query}: ${JSON.stringify(errors)}`);
  return Object.values(data)[0] as Result;
}

function mutate<Result>(token: string, field: string, input: object | string, selection = "__typename") {
  const type = `${field.charAt(0).toUpperCase()}${field.slice(1)}Input`;
  const query = `mutation($input: ${type}!) { ${field}(input: $input) { ${selection} } }`;
  return call<Result>(token, query, typeof input === "string" ? `{"input": ${input}}` : { input });
}

export interface StepState {
  id: string;
  status: string;
  round: number;
  outputText: string | null;
  decisions: { verdict: string; comment: string | null; decider: { handle: string } }[];
}

/** One test's own tenant, with the API calls that stand in for agents and for other people. */
export class Space {
  private readonly tokens = new Map<string, string>();

  static async create(): Promise<Space> {
    const input = { slug: `test-${randomUUID()}`, name: "Product team" };
    const { adminToken } = await mutate<{ adminToken: string }>(
      server().adminToken,
      "createSpace",
      input,
      "adminToken",
    );
    const space = new Space();
    space.tokens.set("admin", adminToken);
    return space;
  }

  token(handle: string): string {
    const token = this.tokens.get(handle);
    if (!token) throw new Error(`${handle} is not a member`);
    return token;
  }

  query<Result>(query: string, variables?: object): Promise<Result> {
    return call(this.token("admin"), query, variables);
  }

  mutate<Result>(handle: string, field: string, input: object | string, selection?: string): Promise<Result> {
    return mutate(this.token(handle), field, input, selection);
  }

  async add(kind: "User" | "Agent", handle: string, more: object = {}): Promise<void> {
    const name = handle.charAt(0).toUpperCase() + handle.slice(1);
    await this.mutate("admin", `create${kind}`, { handle, name, ...more });
    const input = { memberId: handle, name: kind === "User" ? "Laptop" : "Worker" };
    this.tokens.set(handle, (await this.mutate<{ secret: string }>("admin", "createToken", input, "secret")).secret);
  }

  async publish(key: string, name: string, definition: string, description = ""): Promise<void> {
    await this.mutate("admin", "createWorkflow", { key, name, description, definition, status: "PUBLISHED" });
  }

  /** The members and workflow of examples/release-notes.yaml, in which two of Ana, Ben and Cleo must agree. */
  async releaseNotes(): Promise<void> {
    await this.add("User", "ana", { access: "EDITOR", groups: ["maintainers", "finance"], email: "ana@example.com" });
    await this.add("User", "ben", { groups: ["finance"], email: "ben@example.com" });
    await this.add("User", "cleo", { groups: ["maintainers"], email: "cleo@example.com" });
    await this.add("Agent", "writer", {
      description: "Drafts text for customers",
      instructions: "Write plainly. Invent nothing.",
    });
    await this.add("Agent", "publisher", { description: "Posts to the changelog" });
    const description = "An agent drafts, two of three editors agree, an agent publishes.";
    await this.publish("release-notes", "Release notes", await example("release-notes.yaml"), description);
  }

  async start(workflowId: string, more: object = {}, by = "admin"): Promise<string> {
    return (await this.mutate<{ run: { id: string } }>(by, "startRun", { workflowId, ...more }, "run { id }")).run.id;
  }

  /** Waits for the agent's next task. */
  async claim(agent: string): Promise<{ taskRunId: string; message: string }> {
    const input = { waitSeconds: 30, leaseSeconds: 3600, worker: "worker-1" };
    type Claimed = { tasks: { taskRunId: string; message: string }[] };
    const [task] = (await this.mutate<Claimed>(agent, "claimTasks", input, "tasks { taskRunId message }")).tasks;
    if (!task) throw new Error(`${agent} got no task`);
    return task;
  }

  /** Does the agent's next task, and answers with the message that it was given. */
  work(agent: string, output: unknown): Promise<string> {
    return this.workAsText(agent, JSON.stringify(output));
  }

  async workAsText(agent: string, outputJson: string): Promise<string> {
    const { taskRunId, message } = await this.claim(agent);
    await this.mutate(agent, "completeTask", `{"taskRunId": "${taskRunId}", "output": ${outputJson}}`);
    return message;
  }

  async step(runId: string, stepId: string): Promise<StepState> {
    const query = `query($runId: ID!, $stepId: String!) { run(id: $runId) { step(stepId: $stepId) {
      id status round outputText decisions { verdict comment decider { handle } } } } }`;
    return (await this.query<{ step: StepState }>(query, { runId, stepId })).step;
  }

  async decide(handle: string, runId: string, stepId: string, verdict: string, comment?: string): Promise<void> {
    await this.mutate(handle, "recordDecision", { stepRunId: (await this.step(runId, stepId)).id, verdict, comment });
  }
}
