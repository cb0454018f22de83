import { button, expect, test } from "./support/fixtures";
import { buildScene } from "./support/scene";
test("shots", async ({ space, signIn }) => {
  test.setTimeout(500_000);
  const paths = await buildScene(space);
  await space.mutate("admin", "updateMember", { memberId: "ana", access: "ADMIN" });
  const page = await signIn("ana", "/");
  const shot = async (name: string) => {
    await expect(page.getByRole("heading").first()).toBeVisible();
    await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
    await page.screenshot({ path: `/tmp/cb-shots/d-${name}.png` });
    await page.setViewportSize({ width: 390, height: 844 });
    await page.screenshot({ path: `/tmp/cb-shots/p-${name}.png` });
    await page.setViewportSize({ width: 1440, height: 900 });
  };
  for (const name of ["decided", "inbox-rework", "run-stuck"] as const) { await page.goto(paths[name]); await shot(name); }
  await page.goto("/members/ben"); await button(page, "Edit profile").click(); await page.getByLabel("Name").fill("B"); await page.keyboard.press("Escape"); await shot("edit");
});
