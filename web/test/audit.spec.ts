import { createHash, createPublicKey, verify } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, card, expect, test } from "./support/fixtures";

async function download(page: Page, title: string): Promise<string> {
  const saved = page.waitForEvent("download");
  await button(card(page, title), "Download").click();
  return readFile(await (await saved).path(), "utf8");
}

test.beforeEach(({ space }) => space.releaseNotes());

test("a review's receipt appears when it settles, and verifies with the downloaded key", async ({ space, signIn }) => {
  const run = await space.start("release-notes");
  await space.work("writer", "Search is faster.");
  await space.decide("ana", run, "review", "APPROVED");
  const page = await signIn("cleo", `/runs/${run}?step=review`);
  await expect(card(page, "Quorum")).toContainText("1 of 2 approvals");
  await expect(card(page, "Receipt")).toHaveCount(0);

  await space.decide("ben", run, "review", "APPROVED");
  await expect(card(page, "Receipt")).toContainText("Approved by votes");
  await expect(card(page, "Receipt")).toContainText(createHash("sha256").update("Search is faster.").digest("hex"));
  const envelope = JSON.parse(await download(page, "Receipt")) as {
    payloadType: string;
    payload: string;
    signatures: [{ sig: string }];
  };

  const key = createPublicKey(await download(await signIn("admin", "/audit"), "Signing keys"));
  const payload = Buffer.from(envelope.payload, "base64");
  const preamble = ["DSSEv1", envelope.payloadType.length, envelope.payloadType, payload.length, ""].join(" ");
  const signature = Buffer.from(envelope.signatures[0].sig, "base64");
  expect(verify(null, Buffer.concat([Buffer.from(preamble), payload]), key, signature)).toBe(true);
});

test("an admin finds who changed a member's access, and nobody else sees the log", async ({ space, signIn }) => {
  await space.mutate("admin", "updateMember", { memberId: "ben", access: "EDITOR", name: "<b>Ben</b>" });
  const page = await signIn("admin", "/members/ben");
  await page.getByRole("link", { name: "Changes" }).click();
  const entries = page.getByRole("list", { name: "Entries" }).getByRole("listitem");
  await expect(entries.first()).toContainText('admin changed the user ben: access from "MEMBER" to "EDITOR"');
  await expect(entries.first()).toContainText("<b>Ben</b>");
  await expect(entries).toHaveCount(3);
  await page.getByLabel("By (a handle)").fill("cleo");
  await expect(page.getByText("No entry matches")).toBeVisible();

  const ana = await signIn("ana", "/audit");
  await expect(ana.getByText("Only admins read the audit log")).toBeVisible();
  await expect(ana.getByRole("link", { name: "Audit" })).toHaveCount(0);
});
