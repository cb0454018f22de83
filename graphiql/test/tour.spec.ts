import { expect, test as base, type Page, type WebSocketRoute } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** `link` is the GraphiQL link that a new bin/quorate-server prints. */
const test = base.extend<{ link: string }>({
  link: async ({ browserName }, use) => {
    const dataDir = mkdtempSync(join(tmpdir(), `quorate-tour-${browserName}-`));
    const server = spawn(join(import.meta.dirname, "../../bin/quorate-server"), ["--addr=127.0.0.1:0", `--data-dir=${dataDir}`, "--log-level=warn"], {
      env: { PATH: process.env.PATH, HOME: process.env.HOME, QUORATE_PG_BIN: process.env.QUORATE_PG_BIN },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    for await (const line of createInterface(server.stdout)) {
      const link = /http\S+\/graphiql#token=\S+/.exec(line);
      if (link) {
        await use(link[0]);
        break;
      }
    }
    server.kill();
    await exited;
    rmSync(dataDir, { recursive: true });
  },
});

function tourOn(page: Page) {
  const open = (tab: string) => page.getByRole("tab").filter({ hasText: tab }).click();
  async function run(tab: string, answer: string) {
    await open(tab);
    await page.getByRole("button", { name: /^Execute query/ }).click();
    await expect(page.getByLabel("Result Window")).toContainText(answer);
  }
  return { live: page.getByRole("region", { name: "Live events" }), open, run };
}

test("the tour needs nothing but running each tab", async ({ page, link }) => {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(new URL(link).origin) || problems.push(request.url()));

  const { live, run } = tourOn(page);
  await page.goto(link);
  await expect(page).toHaveURL(/\/graphiql$/);
  await run("Claim", "{{writerToken}} has no value yet");
  await run("Members", "anaToken");
  await run("Workflow", "revisionNumber");
  await run("Start", "RUNNING");
  await expect(live).toContainText("RUNNING");
  await run("Watch", "seq");
  await run("Claim", "draftTask");
  await page.reload();
  await run("Draft", "reviewId");
  await run("Ana", "PENDING");
  await run("Ben", "APPROVED");
  await run("Collect", "publishTask");
  await run("Finish", "SUCCEEDED");
  await expect(live).toContainText("SUCCEEDED");
  await expect(page.getByRole("tab")).toHaveCount(10);
  expect(problems).toEqual([]);
});

test("the panel follows the run that the tour works on, through a lost connection", async ({ page, link }) => {
  const { live, run } = tourOn(page);
  const sockets: WebSocketRoute[] = [];
  let refusals = 0;
  await page.routeWebSocket("**/graphql", async (socket) => {
    if (refusals-- > 0) return socket.close({ code: 1001 });
    socket.connectToServer();
    sockets.push(socket);
  });
  await page.goto(link);
  await run("Members", "anaToken");
  await run("Workflow", "revisionNumber");
  await run("Start", "RUNNING");
  await run("Watch", "seq");
  await run("Start", "waitingOn");
  await run("Claim", "draftTask");
  await expect(live).toContainText('"draft" is running');

  // One more failure than the client library puts up with by default.
  refusals = 6;
  await sockets.at(-1)?.close({ code: 1001 });
  await expect(live).toContainText("reconnecting");
  await run("Draft", "reviewId");
  await expect(live).toContainText('"review" is waiting', { timeout: 60_000 });
});

test("every tab's instructions fit a window 1280 pixels wide", async ({ page, link }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(link);
  const editor = page.getByRole("region", { name: "Query Editor" });
  for (const tab of ["Members", "Workflow", "Start", "Watch", "Claim", "Draft", "Ana", "Ben", "Collect", "Finish"]) {
    await tourOn(page).open(tab);
    await expect(editor.locator(".cm-comment").first()).toBeVisible();
    const overhang = await editor.evaluate((element) => {
      const ends = [...element.querySelectorAll(".cm-comment")].map((comment) => comment.getBoundingClientRect().right);
      return Math.max(...ends) - (element.querySelector(".CodeMirror")?.getBoundingClientRect().right ?? 0);
    });
    expect(overhang, tab).toBeLessThan(0);
  }
});
