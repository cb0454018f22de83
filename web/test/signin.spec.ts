import { button, card, expect, test } from "./support/fixtures";
import { server } from "./support/space";

test("a link signs in, and its secret leaves the address", async ({ space, signIn }) => {
  await space.add("User", "ana");
  const page = await signIn("admin", "/runs?status=stuck");
  await expect(page.getByRole("heading", { name: "Runs" })).toBeVisible();
  await expect(page).toHaveURL(/\/runs\?status=stuck$/);
  const policy = (await page.reload())?.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toContain("unsafe");

  // The same page with only a new fragment, which loads nothing.
  await page.goto(`/runs?status=stuck#token=${space.token("ana")}`);
  await expect(page.getByRole("link", { name: "Account: Ana" })).toBeVisible();
  await page.getByRole("link", { name: "Account: Ana" }).click();
  await page.goBack();
  await expect(page).toHaveURL(/\/runs\?status=stuck$/);
});

test("a wrong token is refused, a right one signs in, and signing out forgets it", async ({ space, browse }) => {
  const page = await browse("/account");
  await page.getByLabel("Token").fill("not-a-token");
  await button(page, "Sign in").click();
  await expect(page.getByRole("alert")).toContainText("refused");

  await page.getByLabel("Token").fill(` ${space.token("admin")} `);
  await button(page, "Sign in").click();
  await button(page, "Dark").click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(17, 20, 22)");
  await button(page, "Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in to Quorate" })).toBeVisible();
  expect(JSON.stringify(await page.context().storageState())).not.toContain(space.token("admin"));
});

test("an admin adds a person, a group and a token, and revoking it signs them out", async ({ signIn, browse }) => {
  const admin = await signIn("admin", "/members");
  const dialog = admin.getByRole("dialog");
  await button(admin, "Add person").click();
  await admin.getByLabel("Handle").fill("admin");
  await admin.getByLabel("Name").fill("Cleo");
  await button(dialog, "Add").click();
  await expect(dialog.getByRole("alert")).toContainText("admin");
  await admin.getByLabel("Handle").fill("cleo");
  await button(dialog, "Add").click();

  await button(admin, "Edit profile").click();
  await dialog.getByLabel("Groups").fill("legal, finance");
  await button(dialog, "Save").click();
  await button(admin, "New token").click();
  await dialog.getByLabel("Name").fill("Phone");
  await button(dialog, "Create").click();
  const cleo = await browse(await admin.getByLabel("Sign-in link").inputValue());
  await button(admin, "Done").click();
  await cleo.getByRole("link", { name: "Members" }).click();
  await button(card(cleo, "Groups"), "legal 1 member").click();
  await expect(cleo.getByRole("list", { name: "Members" }).getByRole("listitem")).toHaveText([/Cleo/]);

  await button(admin, "Revoke Phone").click();
  await button(dialog, "Revoke").click();
  await expect(cleo.getByRole("heading", { name: "Sign in to Quorate" })).toBeVisible();
});

test("an editor adds an agent and changes its instructions", async ({ space, signIn }) => {
  await space.add("User", "ana", { access: "EDITOR" });
  const page = await signIn("ana", "/members");
  const dialog = page.getByRole("dialog");
  await button(page, "Add agent").click();
  await dialog.getByLabel("Handle").fill("writer");
  await button(dialog, "Add").click();
  await button(page, "Edit instructions").click();
  await dialog.getByLabel("Instructions").fill("Invent nothing.");
  await button(dialog, "Save").click();
  await expect(card(page, "Instructions")).toContainText(/revision 2.*Invent nothing\./);
});

test("a bad link leaves a good session alone, and a pasted link signs in", async ({ space, signIn }) => {
  await space.add("User", "ana");
  const page = await signIn("ana", "/account");
  await expect(page.getByRole("heading", { name: "Ana" })).toBeVisible();
  // The first changes only the fragment, and the second loads the console again.
  for (const link of ["/account#token=mistyped", "/runs#token=mistyped"]) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(/refused.*still signed in as Ana/);
    await button(page, "Dismiss").click();
  }

  await page.getByRole("link", { name: "Account: Ana" }).click();
  await button(page, "Sign out").click();
  await page.getByLabel("Token").fill(`${server().url}/#token=${space.token("ana")}`);
  await button(page, "Sign in").click();
  await expect(page.getByRole("heading", { name: "Ana" })).toBeVisible();
});
