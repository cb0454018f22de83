import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { AxeResults } from "axe-core";
import { button, expect, test } from "./support/fixtures";
import { buildOperations } from "./support/operations";
import { buildScene } from "./support/scene";

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const screens = [
  { name: "desktop", options: { viewport: { width: 1440, height: 900 }, colorScheme: "light" } },
  { name: "phone", options: { viewport: { width: 390, height: 844 }, colorScheme: "dark", hasTouch: true } },
] as const;

/** A folder for pictures of every page, light and dark. */
const pictures = process.env.QUORATE_SCREENSHOTS;

test.describe.configure({ mode: "parallel" });

for (const { name: screen, options } of screens) {
  test(`every page is accessible and fits a ${screen}`, async ({ space, signIn, browse }) => {
    test.slow();
    const check = async (page: Page, name: string) => {
      // Text that is fading in has too little contrast.
      await page.emulateMedia({ reducedMotion: "reduce" });
      await expect(page.getByRole("heading").first()).toBeVisible();
      await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      await expect(page.getByRole("heading", { name: /did not load|could not be shown/ })).toHaveCount(0);
      expect.soft(await violations(page), name).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(options.viewport.width);
      if (!pictures) return;
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(pictures, `${screen}-${colorScheme}-${name}.png`) });
      }
      await page.emulateMedia({ colorScheme: options.colorScheme });
    };

    await check(await browse("/", options), "sign-in");
    await check(await signIn("admin", "/", options), "inbox-empty");

    const paths = { ...(await buildScene(space)), ...(await buildOperations(space)) };
    await space.mutate("admin", "updateMember", { memberId: "ana", access: "ADMIN" });
    const page = await signIn("ana", "/", options);
    await check(page, "inbox");
    for (const [name, path] of Object.entries(paths)) {
      await page.goto(path);
      await check(page, name);
    }

    await page.goto(paths["inbox-rework"]);
    await button(page, "Request changes").click();
    await check(page, "comment");
    await button(page, "Cancel").click();
    await button(page, "Hand over").click();
    await check(page, "hand-over");
    await page.goto("/workflows/refund");
    await button(page, "Start a run").click();
    await check(page, "start-run");
    await page.goto(paths["runs-filtered"]);
    await page.getByRole("checkbox").first().check();
    await button(page, /^Select all/).click();
    await expect(button(page, /^Select all/)).toHaveCount(0);
    await button(page, "Retry or move").click();
    await page.getByLabel("On revision").selectOption("newest");
    await check(page, "retry-runs");
  });
}

async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axeSource);
  const results = await page.evaluate<AxeResults>(`axe.run({ resultTypes: ["violations"], preload: false })`);
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`),
  );
}
