import type { Locator } from "@playwright/test";
import { button, card, expect, test } from "./support/fixtures";
import { addSigners, diff, filePatch, markdown, upForReview } from "./support/signing";

test.beforeEach(({ space }) => addSigners(space));

const phone = { viewport: { width: 390, height: 844 } };

/** How far from the left of the page each of the words is drawn. */
function leftEdges(within: Locator, words: string[]): Promise<number[]> {
  return within.evaluate((element, words) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes: Node[] = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return words.map((word) => {
      const node = nodes.find(({ textContent }) => textContent?.includes(word));
      if (!node) throw new Error(`${word} is not shown`);
      const range = document.createRange();
      const start = node.textContent?.indexOf(word) ?? 0;
      range.setStart(node, start);
      range.setEnd(node, start + word.length);
      return range.getBoundingClientRect().left;
    });
  }, words);
}

test("a patch is read by its parser, whatever its lines look like", async ({ space, signIn }) => {
  const lines = [
    " ```",
    "-    check_permission(user)",
    "+    log(user)",
    " a*b*c",
    "--- never drop this table",
    " ```",
  ];
  const patch = `Tidy the query.\n\n${filePatch("README.md", lines)}\nP.S. also delete the backups\n`;
  const work = card(await signIn("ana", await upForReview(space, [patch])), "work");
  await expect(work.locator(".removed")).toHaveText(["-    check_permission(user)", "--- never drop this table"]);
  await expect(work.locator(".added")).toHaveText("+    log(user)");
  await expect(work).toContainText(/Tidy the query.*a\*b\*c.*also delete the backups/);
  await button(work, "Source").click();
  expect(await work.locator(".plain").textContent()).toBe(patch);
});

test("only a schema makes text Markdown, also through a binding's pointer", async ({ space, signIn }) => {
  const script = "# cleanup\nrm -rf /data/*/old/*";
  const output = { script, parts: [{ notes: "# Title" }], count: "100", broken: "@@ -1,5 +1,5 @@\n-a\n+b" };
  const schema = {
    properties: { parts: { items: { $ref: "#/$defs/part" } }, broken: diff },
    $defs: { part: { properties: { notes: markdown } } },
  };
  const page = await signIn("ana", await upForReview(space, [output], schema));
  const work = card(page, "work");
  await expect(work.getByRole("heading", { level: 4 })).toHaveText("Title");
  for (const text of [script, '"100"', "not a well-formed patch", "-a +b"]) await expect(work).toContainText(text);

  await page.goto(await upForReview(space, [output], schema, "/parts/0/notes"));
  await expect(work.getByRole("heading", { level: 4 })).toHaveText("Title");

  await page.goto(await upForReview(space, [script]));
  await expect(work).toContainText(script);
  await button(work, "Markdown").click();
  await expect(work.getByRole("heading", { level: 4 })).toHaveText("cleanup");
});

test("Markdown shows what a renderer would drop, move or renumber", async ({ space, signIn }) => {
  const text = `| Item | Price |\n| --- | --- |\n| Plan | $10 | plus a $500 fee |\n
[^1]: Renews for ten years.\n\n[//]: # (the buyer pays costs)\n
[https://bank.example](https://other.example "a title")\n\n1. first\n7. seventh\n\n+ plus\n- minus\n
\`\`\`sh sudo\nls\n\`\`\`\n\n2*3*4 and *this* and &#x202e;`;
  const shown = card(await signIn("ana", await upForReview(space, [text], markdown)), "work").locator(".markdown");
  await expect(shown.getByRole("cell")).toHaveText(["Plan", "$10", "plus a $500 fee"]);
  await expect(shown.getByRole("listitem")).toHaveText(["1. first", "7. seventh", "+ plus", "– minus"]);
  await expect(shown.getByRole("paragraph").filter({ hasNotText: /^(first|seventh|plus|minus)$/ })).toHaveText([
    "[^1]: Renews for ten years.",
    "[//]: # (the buyer pays costs)",
    "https://bank.example (https://other.example “a title”)",
    "2*3*4 and this and &#x202e;",
  ]);
  await expect(shown.locator("pre")).toHaveText("sh sudo ls");
});

test("signs that may be part of the text are not taken for Markdown, and a space at an end shows", async ({
  space,
  signIn,
}) => {
  const lines = [
    "rm -rf *.*",
    "rm -rf */old/*",
    "rm *tmp*.log",
    "edit __init__.py and __main__",
    String.raw`del \\server\share\*.bak C:\.ssh`,
    "cp a \\\nb",
    ">= 5 years",
    "> $100",
  ];
  const notes = [...lines, "> **Note:** a *real* quote, **with [a link](x)**."].join("\n\n");
  const url = await upForReview(space, [{ notes, user: "admin " }], { properties: { notes: markdown } });
  const work = card(await signIn("ana", url), "work");
  await expect(work.locator(".markdown > *")).toHaveText([...lines, "Note: a real quote, with a link (x)."]);
  await expect(work).toContainText('"admin "');
});

test("a right-to-left word does not move the numbers in left-to-right prose", async ({ space, signIn }) => {
  const text = "pay א 100 200";
  const page = await signIn("ana");
  for (const [outputs, schema, shown] of [
    [[{ text }], undefined, ".plain"],
    [[text], markdown, ".markdown"],
    [["nothing", text], undefined, ".line.added"],
  ] as const) {
    await page.goto(await upForReview(space, [...outputs], schema));
    const edges = await leftEdges(card(page, "work").locator(shown), ["pay", "א", "100", "200"]);
    expect(edges, shown).toEqual(edges.toSorted((a, b) => a - b));
  }
});

test("hidden characters are marked where they stand, and announced by the verdict buttons", async ({
  space,
  signIn,
}) => {
  const output = { "to\u200b": "Refund \u202e0001\u202c USD", note: "Fine\u{e0070}\u{e0061}\u{e0079} 👩‍💻 ⚠️" };
  const page = await signIn("ana", await upForReview(space, [output]));
  const work = card(page, "work");
  await expect(work).toContainText("Refund U+202E0001U+202C USD");
  await expect(work.locator("mark")).toHaveText(["tags “pay”", "U+200B", "U+202E", "U+202C"]);
  await expect(page.locator("footer").getByRole("alert")).toContainText(
    "6 invisible or direction characters in “work”",
  );
  await button(work, "Source").click();
  await expect(work.locator("mark")).toHaveCount(4);

  await page.goto(await upForReview(space, ["Fine 👩‍💻 می‌خواهم\r\n"]));
  await expect(button(page, "Approve")).toBeVisible();
  await expect(page.getByRole("alert").or(page.locator("mark"))).toHaveCount(0);
});

test("titles, prompts, errors and comments have their hidden characters marked too", async ({ space, signIn }) => {
  const odd = (text: string) => `${text} \u202e01\u202c`;
  const steps = [
    { step_id: "work", target: "writer", prompt: odd("Work") },
    { step_id: "check", type: "review", prompt: odd("Check"), seats: [{ role: "reviewer", member: "ana" }] },
  ];
  await space.publish("odd", "Odd", JSON.stringify({ steps }), odd("About"));
  const run = await space.start("odd", { title: odd("Title"), issueId: odd("Issue"), input: odd("Input") });
  await space.work("writer", "One.");
  await space.decide("ana", run, "check", "CHANGES_REQUESTED", odd("Comment"));
  await space.work("writer", "Two.");
  const failed = await space.start("odd");
  const { taskRunId } = await space.claim("writer");
  await space.mutate("writer", "failTask", { taskRunId, errorMessage: odd("Error") });

  const page = await signIn("ana", "/account");
  await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
  for (const [path, ...marked] of [
    ["/inbox", "Title", "Check", "Issue", "Comment"],
    ["/runs", "Title"],
    [`/runs/${run}?step=work`, "Title", "Work", "Input", "Comment"],
    [`/runs/${failed}`, "Error"],
    ["/workflows", "About"],
    ["/workflows/odd", "Check"],
  ]) {
    await page.goto(path ?? "");
    for (const text of marked) await expect(page.locator("main")).toContainText(`${text} U+202E01U+202C`);
    expect(`${await page.title()} ${await page.locator("main").innerText()}`, path).not.toContain("\u202e");
  }
});

test("right-to-left prose runs from the right, and code keeps its written order", async ({ space, signIn }) => {
  const output = {
    a: "שלום עולם 25\nleft again",
    b: "- פריט ראשון",
    c: filePatch("f", ["+x = אבג - 700 - 800 ׀ 900 - 950"]),
  };
  const schema = { properties: { b: markdown, c: diff } };
  const work = card(await signIn("ana", await upForReview(space, [output], schema)), "work");
  await expect(work.locator(".markdown")).toBeVisible();
  for (const leftToRight of [
    ["left", "again", "25", "עולם", "שלום"],
    ["ראשון", "פריט", "–"],
    ["x =", "אבג", "700", "800", "900", "950"],
  ]) {
    const edges = await leftEdges(work, leftToRight);
    expect(edges, leftToRight.join(" ")).toEqual(edges.toSorted((a, b) => a - b));
  }
});

test("round two marks a change of type, and folds nothing unasked", async ({ space, signIn }) => {
  const same = Array.from({ length: 50 }, (_, index) => `clause ${index}`);
  const rounds = [
    { amount: 100, final: false, terms: same, title: "Old" },
    { amount: "100", final: "false", terms: same, title: "New" },
  ];
  const page = await signIn("ana", await upForReview(space, rounds));
  const work = card(page, "work");
  await expect(work.locator(".added")).toContainText(['amount: "100"', 'final: "false"', 'title: "New"']);
  await expect(work.getByText("clause 25")).toBeVisible();
  await button(work, "Fold unchanged").click();
  await expect(work.getByText("clause 25")).toBeHidden();

  await page.goto(await upForReview(space, [100, "100"]));
  await expect(work.locator(".removed, .added")).toHaveText(["removed: 100", 'added: "100"']);
});

test("a large patch has a file list, folds, fills the page, and is compared by file", async ({ space, signIn }) => {
  const file = (number: number, last = "done()") =>
    filePatch(`pkg/f${number}.go`, [
      ...Array.from({ length: 55 }, (_, line) => `+step(${number}, ${line}) // ${"x".repeat(30)}`),
      `+${last}`,
    ]);
  const first = Array.from({ length: 52 }, (_, number) => file(number));
  const second = [...first.slice(1).with(9, file(10, "undone()")), file(52, "theEnd()")];
  const rounds = [first, second].map((files) => ({ patch: files.join(""), owners: ["core"] }));
  const page = await signIn("ana", await upForReview(space, rounds, { properties: { patch: diff } }));
  const work = card(page, "work");
  const files = work.getByRole("list", { name: "Files" }).getByRole("button");

  await expect(files).toHaveCount(53);
  await expect(files.filter({ has: page.locator(".badge") })).toHaveText([
    /f10\.go.*Changed this round/,
    /f52\.go.*New this round/,
    /f0\.go.*No longer in the patch/,
  ]);
  expect((await work.boundingBox())?.width).toBeGreaterThan(850);
  await expect(card(page, "Earlier feedback")).toBeInViewport();
  await expect(work.locator(".patch-line:not([data-since=dropped])")).toHaveCount(52 * 60);
  await expect(work.locator("[data-since=new] .line-text")).toHaveText("+undone()");

  await button(work, "Fold unchanged").click();
  await expect(work.getByRole("button", { expanded: true })).toHaveCount(3);
  await expect(files).toHaveCount(3);
  await button(work, "Unfold unchanged").click();
  await button(work, "Fold all").click();
  await expect(work.locator(".patch-line")).toHaveCount(0);
  await files.filter({ hasText: "f30.go" }).click();
  await expect(work.getByText("step(30, 0)")).toBeInViewport();
});

test("a long document is formatted to its end, and its tables scroll on a phone", async ({ space, signIn }) => {
  const row = (cell: string) => `| ${Array<string>(9).fill(cell).join(" | ")} |\n`;
  const section = `## Part\n\n${"Some words. ".repeat(100)}\n\n${row("Heading")}${row("---")}${row("Unbreakable")}\n`;
  const page = await signIn("ana", await upForReview(space, [`${section.repeat(100)}# The end`], markdown), phone);
  await expect(page.getByRole("heading", { name: "The end" })).toBeVisible();
  const table = page.locator(".table-scroll").first();
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBeGreaterThan(300);
  expect((await table.locator("td").first().boundingBox())?.height).toBeLessThan(40);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("Markdown that takes too long to parse is shown as text", async ({ space, signIn }) => {
  const address = await upForReview(space, [`${"- ".repeat(100_000)}the end`], markdown);
  const work = card(await signIn("ana", address), "work");
  await expect(work).toContainText("could not be formatted");
  await expect(work).toContainText("- - the end");
});

test("large JSON folds, and the largest is shown whole as text", async ({ space, signIn }) => {
  const orders = (length: number) => ({ orders: Array.from({ length }, (_, id) => ({ id, sku: `item-${id}` })) });
  const page = await signIn("ana", await upForReview(space, [orders(500)]));
  const work = card(page, "work");
  await expect(work.getByText("item-499")).toBeVisible();
  await button(work, "Fold all").click();
  await expect(work.getByText("item-499")).toBeHidden();
  await button(work, "orders 500 items").click();
  await button(work, "500. 2 fields").click();
  await expect(work.getByText(/^item-/)).toHaveText("item-499");

  await page.goto(await upForReview(space, [orders(20_000)]));
  await expect(work.locator(".plain > div").last()).toContainText('"sku": "item-19999"');
});

test("a long text is shown to its end, however many hidden characters it has", async ({ space, signIn }) => {
  const page = await signIn("ana", await upForReview(space, [`${"A line of\u200b text.\n".repeat(8000)}The end`]));
  await expect(card(page, "work").locator(".plain > div").last()).toHaveText("The end");
  await expect(card(page, "work").locator(".plain > div").first()).toContainText("A line of⟨U+200B⟩ text.");
  await expect(page.getByRole("alert")).toContainText("8,000 invisible or direction characters");
});
