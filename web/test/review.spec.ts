import { button, card, expect, overtake, test } from "./support/fixtures";
import { startCable } from "./support/net";
import { server } from "./support/space";

test.beforeEach(({ space }) => space.releaseNotes());

test("two reviewers take a run through rework to success with no reload", async ({ space, signIn }) => {
  const run = await space.start("release-notes", { title: "Notes for 2.4" });
  const [ana, ben, watcher] = await Promise.all([signIn("ana"), signIn("ben"), signIn("cleo", `/runs/${run}`)]);
  let loads = 0;
  for (const page of [ana, ben, watcher]) page.on("load", () => loads++);
  for (const page of [ana, ben]) await expect(page.getByText("Nothing waits for you")).toBeVisible();
  await expect(button(watcher, /^draft Ready/)).toBeVisible();

  await space.work("writer", "Search is faster on large projects.");
  await expect(card(ana, "draft")).toContainText("Search is faster on large projects.");
  await button(ana, "Approve").click();
  await button(ana, "Confirm approval").click();
  await expect(ana.getByText("You approved.")).toBeVisible();
  await expect(card(ben, "Quorum")).toContainText("1 of 2 approvals");
  await expect(card(ben, "Quorum").getByRole("listitem").filter({ hasText: "Cleo" })).toContainText("Yet to decide");

  // Ben uses the keyboard alone.
  await ben.keyboard.press("c");
  await expect(ben.getByLabel("What should change?")).toBeFocused();
  await ben.keyboard.type("Say how much faster.");
  await ben.keyboard.press("Control+Enter");
  await expect(ben.getByText("You requested changes.")).toBeVisible();
  await expect(button(watcher, /^draft Ready · round 2/)).toBeVisible();

  expect(await space.work("writer", "Search is 3x faster on large projects.")).toContain("Say how much faster.");
  for (const page of [ana, ben]) {
    await page.getByRole("link", { name: "Open round 2" }).click();
    await expect(card(page, "draft").locator("ins")).toHaveText("3x");
    await expect(card(page, "Earlier feedback")).toContainText("Say how much faster.");
    await expect(card(page, "Quorum")).toContainText(page === ana ? "0 of 2" : "1 of 2");
    await page.keyboard.press("a");
    await expect(page.getByLabel("Comment", { exact: true })).toBeEmpty();
    await page.keyboard.press("Control+Enter");
    await expect(page.getByText("You approved.")).toBeVisible();
  }

  await space.work("publisher", "Published as post 88.");
  await expect(card(watcher, "Result")).toContainText("Published as post 88.");
  await expect(watcher.locator(".page-header")).toContainText("Succeeded");
  const { version } = await space.query<{ version: number }>(`{ run(id: "${run}") { version } }`);
  await expect(async () => {
    for (const more of await button(watcher, /earlier event/).all()) await more.click();
    expect(await card(watcher, "Timeline").getByRole("listitem").count()).toBe(version);
  }).toPass();
  for (const page of [ana, ben]) await expect(page.getByText("Nothing waits for you")).toBeVisible();
  expect(loads).toBe(0);
});

test("a stale verdict is refused, and its comment is kept", async ({ space, signIn }) => {
  const run = await space.start("release-notes");
  await space.work("writer", "The first draft.");
  const ana = await signIn("ana");
  await overtake(ana, "RecordDecision", async () => {
    await space.decide("ben", run, "review", "CHANGES_REQUESTED", "Too short.");
    await space.work("writer", "The second draft.");
  });

  await button(ana, "Approve").click();
  await ana.getByLabel("Comment", { exact: true }).fill("Reads well.");
  const answer = ana.waitForResponse((response) => response.request().postData()?.includes("RecordDecision") ?? false);
  await button(ana, "Confirm approval").click();
  expect(await (await answer).text()).toContain("STEP_CLOSED");

  await expect(ana.getByText("The work has changed.")).toBeVisible();
  await expect(ana.getByLabel("Your unsent comment")).toHaveValue("Reads well.");
  await expect(card(ana, "draft")).toContainText("The first draft.");
  await expect(button(ana, /^(Approve|Confirm)/)).toHaveCount(0);
  expect(await space.step(run, "review")).toMatchObject({ round: 2, status: "WAITING", decisions: [] });

  await ana.getByRole("link", { name: "Open round 2" }).click();
  await button(ana, "Approve").click();
  await expect(ana.getByLabel("Comment", { exact: true })).toHaveValue("Reads well.");
});

test("a reviewer withdraws a verdict and hands over, and the new holder rejects", async ({ space, signIn }) => {
  await space.add("User", "dana");
  const run = await space.start("release-notes");
  await space.work("writer", "A draft.");
  const [ben, dana] = await Promise.all([signIn("ben"), signIn("dana")]);

  await button(ben, "Approve").click();
  await button(ben, "Confirm approval").click();
  await button(ben, "Withdraw my verdict").click();
  await expect(card(ben, "Quorum")).toContainText("1 superseded decision");
  await button(ben, "Hand over").click();
  await ben.getByRole("radio", { name: /Dana/ }).check();
  await button(ben.getByRole("dialog"), "Hand over").click();
  await expect(ben.getByText("This is not waiting for you.")).toBeVisible();

  await button(dana, "Reject").click();
  await button(dana, "Confirm rejection").click();
  await expect(dana.getByText("You rejected.")).toBeVisible();
  expect((await space.step(run, "review")).status).toBe("FAILED");
});

test("a member with two seats decides in each, and moves between items by key", async ({ space, signIn }) => {
  const seats = [{ stepId: "review", role: "APPROVER", holderId: "ben" }];
  const run = await space.start("release-notes", { title: "First", seats });
  await space.work("writer", "One.");
  await space.start("release-notes", { title: "Second" });
  await space.work("writer", "Two.");
  const ben = await signIn("ben");
  for (const [text, key] of [
    ["One.", "j"],
    ["Two.", "k"],
    ["One.", "a"],
  ] as const) {
    await expect(card(ben, "draft")).toContainText(text);
    await ben.keyboard.press(key);
  }

  await ben.getByLabel("Decide as").selectOption("Approver");
  await button(ben, "Confirm approval").click();
  await expect(card(ben, "Quorum")).toContainText("Outside the rules");
  await button(ben, "Approve").click();
  await button(ben, "Confirm approval").click();
  await expect(card(ben, "Quorum")).toContainText("1 of 2 approvals");
  expect((await space.step(run, "review")).decisions).toHaveLength(2);
});

test("output full of HTML stays inert", async ({ space, signIn }) => {
  // The bait is on the server's own origin, which the content security policy would allow.
  const bait = `${server().url}/favicon.svg?bait`;
  const html = `<script>document.title = "ran"</script><img src="${bait}" onerror="document.title = 'ran'">
<iframe src="${bait}"></iframe><link rel="stylesheet" href="${bait}"><style>body { display: none }</style>`;
  const markdown = `# Notes\n\n${html}\n\n![chart](${bait})\n\n[script](javascript:alert(1)) [sign in](/#token=x)
[elsewhere](${server().url}/#token=x) [docs](${server().url}/graphiql)`;
  const run = await space.start("release-notes", { title: html.slice(0, 200), input: { [html]: html } });
  await space.work("writer", markdown);
  await space.decide("ben", run, "review", "CHANGES_REQUESTED", markdown);
  await space.work("writer", `${markdown}\n\n<b>More</b>`);

  const page = await signIn("ana", "/account");
  const baited: string[] = [];
  page.on("request", (request) => request.url().includes("bait") && baited.push(request.url()));
  const expectInert = async () => {
    await expect(card(page, "draft")).toContainText(`<script>document.title = "ran"</script>`);
    await expect(page.locator("main").locator("script, img, iframe, link, style, b")).toHaveCount(0);
    await expect(page).not.toHaveTitle("ran");
  };

  await page.getByRole("link", { name: /^Inbox/ }).click();
  await expectInert();
  for (const view of ["Source", "Read"]) {
    await button(card(page, "draft"), view).click();
    await expectInert();
  }
  await expect(card(page, "draft")).toContainText("Image not loaded: ![chart]");
  await expect(card(page, "draft").getByRole("link", { name: /script|sign in|elsewhere|docs/ })).toHaveText(["docs"]);
  await page.getByRole("link", { name: "Open the run" }).click();
  await expect(card(page, "Timeline").getByRole("listitem").first()).toBeVisible();
  await expectInert();
  expect(baited).toEqual([]);
});

test("the console catches up after a lost connection", async ({ space, browse }) => {
  const cable = await startCable(server().url);
  try {
    const run = await space.start("release-notes");
    const page = await browse(`${cable.url}/runs/${run}#token=${space.token("ana")}`);
    await expect(card(page, "Timeline").getByRole("listitem").first()).toBeVisible();

    cable.cut();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await space.work("writer", "Written in the dark.");
    await space.decide("ben", run, "review", "APPROVED");
    await expect(button(page, /^draft Ready/)).toBeVisible();

    cable.mend();
    await expect(page.getByText("Reconnecting")).toBeHidden();
    await expect(card(page, "Quorum")).toContainText("1 of 2 approvals");
    await expect(card(page, "Timeline")).toContainText(/ben approved/i);
    await expect(page.getByRole("link", { name: "Inbox 1 waiting" })).toBeVisible();

    await space.decide("cleo", run, "review", "APPROVED");
    await expect(button(page, /^publish Ready/)).toBeVisible();

    // A page whose code could not be fetched comes back too.
    cable.cut();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await page.getByRole("link", { name: "Members" }).click();
    await expect(page.getByText("The server cannot be reached")).toBeVisible();
    cable.mend();
    await expect(page.getByRole("heading", { name: "Members" })).toBeVisible();
  } finally {
    cable.close();
  }
});

test("without WebSockets the console still follows changes", async ({ space, signIn }) => {
  const page = await signIn("ana");
  await page.routeWebSocket("**/graphql", (socket) => socket.close());
  await page.reload();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await space.start("release-notes");
  await space.work("writer", "Found by asking again.");
  await expect(card(page, "draft")).toContainText("Found by asking again.");
});
