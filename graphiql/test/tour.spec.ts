import { expect, test as base } from "@playwright/test";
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

test("the tour needs nothing but running each tab", async ({ page, link }) => {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(new URL(link).origin) || problems.push(request.url()));

  const live = page.getByRole("region", { name: "Live events" });
  async function run(tab: string, answer: string) {
    await page.getByRole("tab").filter({ hasText: tab }).click();
    await page.getByRole("button", { name: /^Execute query/ }).click();
    await expect(page.getByLabel("Result Window")).toContainText(answer);
  }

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
