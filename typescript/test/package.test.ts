// Installs the release's archive outside the checkout, and runs the README's examples from it.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { build } from "vite";
import manifest from "../package.json" with { type: "json" };
import { startProxy } from "./support/proxy.js";
import { admin, newAgent, publish, server } from "./support/scene.js";

const source = join(import.meta.dirname, "..");
const project = await mkdtemp(join(tmpdir(), "quorate-npm-"));
after(() => rm(project, { recursive: true }));

async function run(program: string, args: string[], env: object = {}): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: project, env: { ...process.env, ...env } })).stdout;
}

function installed(name: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find(existsSync) ?? assert.fail(`${name} is not installed`);
}

await run(join(source, "../scripts/dist.sh"), ["v1.2.3", ".", "npm"]);
// The packages that it declares come from the checkout's copies, so that the test needs no network.
const needed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).map(installed);
const archives = (await run("npm", ["pack", "--ignore-scripts", "--loglevel=error", ...needed])).trim().split("\n");
await writeFile(join(project, "package.json"), '{"type": "module"}');
await run("npm", ["install", "--offline", "--no-audit", "--ignore-scripts", "quorate-client-1.2.3.tgz", ...archives]);

const readme = await readFile(join(project, "node_modules/@quorate/client/README.md"), "utf8");
const [worker = "", starter = ""] = Array.from(readme.matchAll(/```ts\n(.*?)```/gs), (match) => match[1]);

test("the README's worker and client compile and run, and SIGTERM ends the worker cleanly", async (t) => {
  const agent = await newAgent();
  const workflow = await publish({ step_id: "shout", target: agent.handle, prompt: "Shout." });
  await writeFile(join(project, "worker.ts"), worker);
  await writeFile(join(project, "start.ts"), starter.replace('workflowId: "shout"', `workflowId: "${workflow}"`));
  const types = ["--types", "node", "--typeRoots", dirname(installed("@types/node"))];
  const tsc = [join(installed("typescript"), "bin/tsc"), "--strict", "--module", "nodenext", ...types];
  await run(process.execPath, [...tsc, "worker.ts", "start.ts"]);

  const env = { QUORATE_URL: server.url, QUORATE_TOKEN: agent.token };
  const child = spawn(process.execPath, ["worker.js"], { cwd: project, env, stdio: ["ignore", "ignore", "inherit"] });
  t.after(() => child.kill("SIGKILL"));
  assert.match(
    await run(process.execPath, ["start.js"], { ...env, QUORATE_TOKEN: server.adminToken }),
    /SUCCEEDED HELLO/,
  );
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "exit"), [0, null]);

  await assert.rejects(run(process.execPath, ["worker.js"], { ...env, QUORATE_TOKEN: "" }), /set QUORATE_TOKEN/);
});

test("CommonJS can require it", async () => {
  const script = 'typeof require("@quorate/client").Client + typeof require("@quorate/client/worker").work';
  assert.equal(await run(process.execPath, ["--input-type=commonjs", "--print", script]), "functionfunction\n");
});

test("a page that bundles it starts and follows a run", async (t) => {
  const workflowId = await publish({ step_id: "go", type: "signal" });
  await writeFile(
    join(project, "page.js"),
    `import { Client } from "@quorate/client";
    const client = new Client({ url: "/", token: "${server.adminToken}" });
    const { id } = await client.startRun({ workflowId: "${workflowId}" });
    for await (const run of client.watch(id)) document.body.append(run.id + " " + run.status + ";");`,
  );
  const lib = { entry: "page.js", formats: ["es" as const], fileName: "page" };
  await build({ root: project, configFile: false, logLevel: "error", build: { lib } });
  const html = `<body><script type="module">${await readFile(join(project, "dist/page.js"), "utf8")}</script>`;
  const site = await startProxy(t, ({ path }) => {
    return path === "/graphql" ? undefined : (response) => response.setHeader("Content-Type", "text/html").end(html);
  });

  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  const executablePath = process.env.QUORATE_CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "The test needs Chromium: put it on PATH, or set QUORATE_CHROMIUM to its path.");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  const [runId = ""] = (await page.getByText("RUNNING;").innerText()).split(" ");
  site.cut();
  await admin.signalRun({ runId, stepId: "go" });
  assert.equal(await page.getByText("SUCCEEDED;").innerText(), `${runId} RUNNING;${runId} SUCCEEDED;`);
});
