import type { Page } from "@playwright/test";
import type { Credential } from "../src/session/credential";
import { button, card, expect, test } from "./support/fixtures";
import { startServer } from "./support/setup";
import { server } from "./support/space";

async function signInAs(page: Page, name: string): Promise<void> {
  await button(page, "Continue with single sign-on").click();
  await page.getByLabel("Name").fill(name);
  await button(page, "Allow").click();
}

const account = (page: Page, name: string) => page.getByRole("link", { name: `Account: ${name}` });

async function credentialOf(page: Page): Promise<Credential> {
  return JSON.parse(await page.evaluate(() => localStorage.getItem("quorate.credential") ?? "")) as Credential;
}

/** Makes the console believe that its ID token is about to expire, and returns its refresh token. */
async function age(page: Page, secondsLeft: number): Promise<string | undefined> {
  const credential = await credentialOf(page);
  if (!credential.renewal) throw new Error("the issuer gave no refresh token");
  credential.renewal.profile.exp = Math.floor(Date.now() / 1000) + secondsLeft;
  await page.evaluate((text) => localStorage.setItem("quorate.credential", text), JSON.stringify(credential));
  return credential.renewal.refreshToken;
}

/** Has two tabs need a renewal at the same moment, twice, and checks that each refresh token is used once. */
async function renewInTwoTabs(first: Page, name: string): Promise<void> {
  const second = await first.context().newPage();
  await second.goto(new URL("/runs", first.url()).href);
  await expect(account(second, name)).toBeVisible();

  const used: (string | null)[] = [];
  const waitingTabs = () => first.evaluate(async () => (await navigator.locks.query()).pending?.length);
  await first.context().route("**/token", async (route) => {
    used.push(new URLSearchParams(route.request().postData() ?? "").get("refresh_token"));
    await expect.poll(waitingTabs).toBe(1);
    await route.continue();
  });
  const aged: (string | undefined)[] = [];
  for (const secondsLeft of [-100, 0]) {
    // Away from the console, so that no renewal starts early and is cut short.
    await Promise.all([first, second].map((tab) => tab.goto(new URL("/healthz", tab.url()).href)));
    aged.push(await age(first, secondsLeft));
    await expect.poll(() => credentialOf(second)).toEqual(await credentialOf(first));
    await Promise.all([first, second].map((tab) => tab.goto(new URL("/runs", tab.url()).href)));
    await expect(account(first, name)).toBeVisible();
    await expect(account(second, name)).toBeVisible();
    expect(used).toEqual(aged);
  }
  expect(new Set([...aged, (await credentialOf(second)).renewal?.refreshToken]).size).toBe(3);
}

test("the issuer signs in, returns to the page, and renews once for two tabs", async ({ browse }) => {
  const page = await browse("/members?kind=user");
  await button(page, "Continue with single sign-on").click();
  await button(page, "Deny").click();
  await expect(page.getByRole("alert")).toContainText("declined");

  await signInAs(page, "Dana");
  await expect(account(page, "Dana")).toBeVisible();
  await expect(page).toHaveURL(/\/members\?kind=user$/);
  await renewInTwoTabs(page, "Dana");
});

test("an account that the server's condition refuses is told why", async ({ browse }) => {
  const page = await browse("/");
  await signInAs(page, "Stranger");
  await expect(page.getByRole("alert")).toContainText("this account may not use Quorate");
});

test("an admin links a person by email, and their sign-in becomes that member", async ({ browse }) => {
  const admin = await browse(`/members#token=${server().adminToken}`);
  const dialog = admin.getByRole("dialog");
  await button(admin, "Add person").click();
  await dialog.getByLabel("Handle").fill("e.linked");
  await dialog.getByLabel("Name").fill("Eve Linked");
  await dialog.getByLabel("Email").fill("Eve@example.com");
  await button(dialog, "Add").click();
  await button(card(admin, "Single sign-on"), "Link").click();
  await button(dialog, "Link").click();
  await expect(card(admin, "Single sign-on")).toContainText("eve@example.com");

  const eve = await browse("/account");
  await signInAs(eve, "Eve");
  await expect(account(eve, "Eve Linked")).toBeVisible();
  await expect(card(eve, "Tokens")).toContainText("Tokens stop working on");

  await admin.reload();
  await expect(card(admin, "Single sign-on")).toContainText(/Subject.*Eve/);
  await button(card(admin, "Single sign-on"), "Unlink").click();
  await button(dialog, "Unlink").click();
  await expect(card(admin, "Single sign-on")).toContainText("Not linked");
});

test("a client's secret signs in and renews, and never reaches the browser", async ({ browse }) => {
  const secret = "only-the-server-knows";
  const own = await startServer(secret);
  try {
    const page = await browse(own.url, undefined, own.issuer);
    const traffic: Promise<string>[] = [];
    page.context().on("requestfinished", (request) => {
      const answer = request.response().then((response) => response?.text());
      // A redirect has no body to read.
      const seen = Promise.all([request.allHeaders(), answer.catch(() => "")]);
      const sent = `${request.url()} ${request.postData() ?? ""}`;
      traffic.push(seen.then((parts) => sent + JSON.stringify(parts)).catch(() => sent));
    });
    await signInAs(page, "Gus");
    await expect(account(page, "Gus")).toBeVisible();
    await renewInTwoTabs(page, "Gus");

    const everything = (await Promise.all(traffic)).join("\n");
    expect(everything).toContain("tokenEndpoint");
    expect(everything).toContain(`${own.url}/signin/token`);
    expect(everything).not.toContain(secret);
    expect(everything).not.toContain(btoa(`console:${secret}`));
  } finally {
    await own.stop();
  }
});
