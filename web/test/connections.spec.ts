import { button, card, expect, test } from "./support/fixtures";
import { startReceiver } from "./support/receiver";

test.beforeEach(({ space }) => space.releaseNotes());

const triggered = `triggers:
  - {name: yearly, schedule: "30 2 1 1 *", timezone: Asia/Tokyo, as: writer}
  - {name: ticket, webhook: token, as: writer}
title_from: 'input == null ? "Yearly" : input.title'
steps: [{step_id: draft, target: writer, prompt: Write it.}]
`;

test("an editor sees the next tick, sets a secret and follows the firings", async ({ space, signIn, request }) => {
  await space.publish("tickets", "Tickets", triggered);
  const page = await signIn("ana", "/workflows/tickets/triggers", { timezoneId: "Asia/Tokyo" });
  await expect(card(page, "yearly")).toContainText(/Next tick: .*Jan 1, 2:30/);
  await expect(card(page, "ticket")).toContainText("until it has a secret");
  const address = await page.getByLabel("The sender posts to").inputValue();
  await button(page, "Set a secret").click();
  await button(page, "Save").click();
  const secret = await page.getByRole("textbox", { name: "Secret", exact: true }).inputValue();
  await button(page, "Done").click();

  const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
  const post = async (body: string) => (await request.post(address, { headers, data: Buffer.from(body) })).status();
  expect([await post(`{"title": "<i>Broken</i> link"}`), await post("{")]).toEqual([202, 400]);
  await expect(card(page, "ticket").getByRole("listitem")).toHaveText([/JSON.*No run/, /<i>Broken<\/i> linkRunning/]);
  await page.getByRole("link", { name: "<i>Broken</i> link" }).click();
  await expect(page.getByRole("link", { name: "Trigger ticket" })).toBeVisible();

  const member = await signIn("ben", "/workflows/tickets/triggers");
  await expect(card(member, "ticket")).toBeVisible();
  await expect(button(member, /secret/).or(member.getByRole("list", { name: "Firings" }))).toHaveCount(0);
});

test("an admin adds a webhook and sends a delivery again, and its link opens the item", async ({
  space,
  signIn,
  browse,
}) => {
  const receiver = await startReceiver();
  receiver.status = 410;
  const page = await signIn("admin", "/webhooks");
  await button(page, "Add a webhook").click();
  await page.getByLabel("URL").fill(`${receiver.url}/private-path`);
  await page.getByLabel("Description").fill("Pager");
  await page.getByLabel("Entered an inbox").check();
  await button(page, "Add").click();
  await expect(page.getByRole("textbox", { name: "Secret" })).toHaveValue(/^whsec_/);
  await button(page, "Done").click();
  await page.getByRole("link", { name: "Pager" }).click();

  await space.publish("call", "Call", "steps: [{step_id: call, type: human_task, target: ben, prompt: Call them.}]");
  await space.start("call", { title: "The print shop" });
  const deliveries = card(page, "Deliveries").getByRole("listitem");
  await expect(deliveries).toHaveText([/Entered an inbox Failed.*410/]);
  await expect(page.locator("main")).not.toContainText("private-path");
  receiver.status = 204;
  await button(page, "Turn on").click();
  await button(page.getByRole("dialog"), "Turn on").click();
  await button(page, "Send again").click();
  await expect(deliveries).toHaveText([/Delivered/]);
  await expect(deliveries).toContainText(receiver.received[1]?.id ?? "no second delivery");

  // Mail carries the same link. Whoever follows it may have to sign in first.
  await space.start("call", { title: "The courier" });
  await expect.poll(() => receiver.received.length).toBe(3);
  const asked = await browse(receiver.received[2]?.body.data.url ?? "");
  await asked.getByLabel("Token").fill(space.token("ben"));
  await asked.keyboard.press("Enter");
  await expect(asked.getByRole("article").getByRole("heading", { level: 2 })).toHaveText("The courier");

  await button(page, "Edit").click();
  await page.getByLabel("Description").fill("Old pager");
  await button(page, "Save").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Old pager");
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("No webhooks yet")).toBeVisible();
});

test("a person chooses what they are mailed about", async ({ signIn }) => {
  const page = await signIn("ben", "/account");
  await expect(card(page, "Mail")).toContainText(/Run failed.*You get no mail at present/);
  await button(page, "Edit mail").click();
  await page.getByLabel("Run failed").uncheck();
  await page.getByLabel("Run succeeded").check();
  await button(page, "Save").click();
  await expect(card(page, "Mail")).toContainText("Run succeeded");
  await expect(card(page, "Mail")).not.toContainText("Run failed");
});
