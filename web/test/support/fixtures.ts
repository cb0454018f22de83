import { test as base, expect, type BrowserContext, type BrowserContextOptions, type Page } from "@playwright/test";
import { server, Space } from "./space";

export { expect };

interface Fixtures {
  space: Space;
  /** Opens a browser of its own. A policy violation, an uncaught error or a call to another host fails the test. */
  browse: (url: string, options?: BrowserContextOptions, issuer?: string) => Promise<Page>;
  /** Opens a browser signed in as a member of the space. */
  signIn: (handle: string, path?: string, options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  space: async ({}, use) => use(await Space.create()),

  browse: async ({ browser }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (url, options, issuer = server().issuer) => {
      const context = await browser.newContext({
        baseURL: server().url,
        viewport: { width: 1440, height: 900 },
        ...options,
      });
      contexts.push(context);
      const allowed = [new URL(url, server().url).origin, issuer];
      context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
      context.on("request", (request) => {
        const { origin, protocol } = new URL(request.url());
        if (protocol !== "data:" && !allowed.includes(origin)) faults.push(`request: ${request.url()}`);
      });
      await context.exposeFunction("violated", (what: string) => faults.push(`policy: ${what}`));
      await context.addInitScript(
        `addEventListener("securitypolicyviolation", (e) => violated([e.violatedDirective, e.blockedURI, e.sourceFile].join(" ")))`,
      );
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  signIn: async ({ browse, space }, use) =>
    use((handle, path = "/", options) => browse(`${path}#token=${space.token(handle)}`, options)),
});

export function button(within: Pick<Page, "getByRole">, name: string | RegExp) {
  return within.getByRole("button", { name, exact: true });
}

export function card(page: Page, title: string) {
  return page.getByRole("group", { name: title, exact: true });
}

/** Does something else after the page has sent an operation, and before the server gets it. */
export async function overtake(page: Page, operation: string, first: () => Promise<unknown>): Promise<void> {
  let done = false;
  await page.route("**/graphql", async (route) => {
    if (!done && route.request().postData()?.includes(`"operationName":"${operation}"`)) {
      done = true;
      await first();
    }
    await route.continue();
  });
}
