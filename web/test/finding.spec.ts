import type { Page } from "@playwright/test";
import { button, card, expect, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

const titles = (page: Page) => page.getByRole("list", { name: "Runs" }).locator(".row-link");

test("a run is given labels and a priority, and is found by words, labels and times", async ({ space, signIn }) => {
  const ended = await space.start("release-notes", { title: "Ended" });
  await space.mutate("admin", "cancelRun", { runId: ended });
  const page = await signIn("ana", "/workflows/release-notes/access", { timezoneId: "Asia/Tokyo" });
  await button(page, "Start a run").click();
  await page.getByLabel("Title").fill("Café menu");
  await page.getByLabel("Priority").selectOption("High");
  await button(page, "Add a label").click();
  await page.getByLabel("Label 1, name").fill("customer");
  await page.getByLabel("Label 1, value").fill("<b>A&B</b>=1");
  await page.reload();
  await button(page, "Start a run").click();
  await button(page, "Start").click();
  await expect(page.getByText("High priority")).toBeVisible();

  await page.getByRole("link", { name: "customer <b>A&B</b>=1" }).click();
  await expect(titles(page)).toHaveText(["Café menu"]);
  await button(page, "Remove the filter customer=<b>A&B</b>=1").click();
  await expect(titles(page)).toHaveCount(2);
  await page.getByLabel("Search titles").fill("CAFE me");
  await expect(page).toHaveURL(/\/runs\?search=CAFE\+me$/);
  await expect(titles(page)).toHaveText(["Café menu"]);

  await page.goto("/runs?workflow=release-notes");
  await button(page, "More filters").click();
  await page.getByLabel("Ended after").fill("2020-01-01T09:00");
  await page.getByRole("spinbutton", { name: "Revision" }).fill("1");
  await button(page, "Show the runs").click();
  await expect(page).toHaveURL(/revision=1&ended-after=2020-01-01T00%3A00%3A00.000Z$/);
  await page.reload();
  await expect(titles(page)).toHaveText(["Ended"]);
  await button(page, "More filters").click();
  await expect(page.getByLabel("Ended after")).toHaveValue("2020-01-01T09:00");
});

test("the board follows runs from step to step, and leads to the list of a step", async ({ space, signIn }) => {
  const page = await signIn("ben", "/workflows/release-notes/board");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["draft 0", "review 0", "publish 0"]);
  await space.start("release-notes", { title: "Oldest" });
  await space.mutate("admin", "startRuns", {
    runs: Array.from({ length: 9 }, () => ({ workflowId: "release-notes" })),
  });
  await expect(card(page, "draft")).toContainText("2 more");
  await space.work("writer", "Written.");
  await expect(card(page, "review").getByRole("listitem")).toHaveText([/^OldestWaiting/]);

  await page.getByRole("link", { name: "review 1" }).click();
  await expect(titles(page)).toHaveText(["Oldest"]);
  await page.getByRole("combobox", { name: "Workflow" }).selectOption("All workflows");
  await expect(titles(page)).toHaveCount(10);
});
