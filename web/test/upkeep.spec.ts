import { button, card, expect, test } from "./support/fixtures";

test.beforeEach(({ space }) => space.releaseNotes());

test("an admin erases a run with its retry, and the open page keeps none of its content", async ({ space, signIn }) => {
  const labels = [{ name: "customer", value: "MARKER" }];
  const run = await space.start("release-notes", { title: "MARKER", issueId: "MARKER", input: "MARKER", labels });
  await space.work("writer", "MARKER");
  for (const reviewer of ["ana", "ben"]) await space.decide(reviewer, run, "review", "APPROVED", "MARKER");
  await space.mutate("admin", "cancelRun", { runId: run, reason: "MARKER" });
  const retry = await space.mutate<{ run: { id: string } }>("admin", "retryRun", { runId: run }, "run { id }");

  const page = await signIn("admin", `/runs/${run}?step=review`);
  await expect(card(page, "Timeline")).toContainText("MARKER");
  await button(page, "Erase").click();
  await page.getByLabel("Reason").fill("Asked for by the customer.");
  await button(page, "Erase for good").click();
  await expect(page.getByRole("dialog")).toContainText("let it end or cancel it");
  await space.mutate("admin", "cancelRun", { runId: retry.run.id });
  await button(page, "Erase for good").click();
  await expect(page.getByText("This run’s content was erased")).toBeVisible();
  await expect(card(page, "Timeline")).toContainText("redacted the run");
  await expect(card(page, "What it received")).toContainText("Erased");
  await expect(card(page, "Receipt")).toContainText("Approved");
  await expect(page.locator("body")).not.toContainText("MARKER");
  await page.getByRole("link", { name: "Open its retry" }).click();
  await expect(page.getByRole("link", { name: "Retries an earlier run" })).toBeVisible();
  await expect(page.getByText("This run’s content was erased")).toBeVisible();
  await expect(button(page, /^(Erase|Retry)$/)).toHaveCount(0);

  const reviewer = await signIn("ben", `/decided/${(await space.step(run, "review")).id}`);
  await expect(reviewer.getByText("This run’s content was erased")).toBeVisible();
  await expect(reviewer.locator("body")).not.toContainText("MARKER");
});

test("a person's seat goes to their delegate while they are away, and an admin ends the absence", async ({
  space,
  signIn,
}) => {
  await space.add("User", "dana");
  await space.start("release-notes");
  await space.work("writer", "Written.");
  const page = await signIn("ben", "/account");
  await button(page, "Plan an absence").click();
  await page.getByLabel("Until").fill(new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 16));
  await page.getByLabel("Delegate").selectOption("Choose a person…");
  await expect(page.getByRole("radio", { name: /Dana/ })).toBeVisible();
  await expect(page.getByRole("radio", { name: /Ben|Writer/ })).toHaveCount(0);
  await page.getByRole("radio", { name: /Dana/ }).check();
  await button(page, "Save").click();
  await expect(card(page, "Away")).toContainText("DelegateDana");
  await expect((await signIn("dana")).getByText(/handed you.*away/)).toBeVisible();

  const admin = await signIn("admin", "/members");
  await admin.getByRole("listitem").filter({ hasText: "Away" }).getByRole("link", { name: "Ben" }).click();
  await button(admin, "Edit the absence").click();
  await expect(admin.getByLabel("Delegate").locator(":checked")).toHaveText("Dana");
  await button(admin, "Close").click();
  await button(admin, "End the absence").click();
  await button(admin, "End it").click();
  await expect(card(admin, "Away")).toContainText("No absence is planned.");
});
