import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { spelled, splitHidden } from "../src/content/hidden";
import { indented, outline } from "../src/content/json";
import { readPatch } from "../src/content/patch";
import { valueOf } from "../src/content/value";
import { card, expect, test } from "./support/fixtures";
import { addSigners, diff, filePatch, markdown, upForReview } from "./support/signing";

// The rule under test: the default view never hides, drops or reorders anything that was signed.

const seed = Number(process.env.QUORATE_SEED ?? 1);

/** Random work. Its words are numbered, so that one that is dropped, repeated or moved shows. */
class Author {
  private state = seed;
  private words = 0;

  below(limit: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % limit;
  }

  pick<Item>(items: Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  some<Item>(most: number, make: () => Item): Item[] {
    return Array.from({ length: 1 + this.below(most) }, make);
  }

  /** Each W becomes a new word. */
  private fill(template: string): string {
    return template.replaceAll("W", () => `w${++this.words}z`);
  }

  line(): string {
    const inline = [
      ...["W", "W", " ", " ", "*W*", "**W**", "_W_", "~~W~~", "`W`", "W*W*W", "\\", "*", "`", "|", "[", "]", "(", ")"],
      ...["[W](W)", '[W](https://W.example/W "W")', "[W][W]", "[^W]", "![W [W](W)](W 'W')", "<https://W.example>"],
      ...["www.W.example", "W@W.example", "<!-- W -->", '<a title="W">', "&W;", "&#x202e;", "שלום W", "\t"],
      ...["\u202e", "\u2066", "\u200b", "\ufeff", "\0", "\r", "\u2028", "\ufdd00\ufdd1", "\u{e0041}"],
    ];
    return this.fill(this.some(6, () => this.pick(inline)).join(""));
  }

  text(): string {
    const starts = ["", "", "", "# ", "> ", "- ", "+ ", "- [x] ", "3. ", "    ", "  - ", "> > - ", "[W]: ", "[^W]: "];
    const blocks = [
      ...["", "", "---", "===", "```W W", "```", "~~~", "<div hidden>", "<script>W</script>", "[//]: # (W)"],
      ...["\n| W | W |\n| - | - |\n| W | W | W |", "| W |", '\n[same]: W "W"\n\n[W][same]', "[^same] W\n\n[^same]: W"],
    ];
    const line = () => (this.below(3) ? this.fill(this.pick(starts)) + this.line() : this.fill(this.pick(blocks)));
    return this.some(10, line).join(this.pick(["\n", "\n", "\r\n"]));
  }

  patch(): string {
    const signs = ["+", "-", " ", "--- ", "+++ ", " @@ -1 +1 @@", "+diff --git "];
    const between = ["", "", "Only in a: b\n", "\n", "\\ No newline at end of file\n", "@@ stray\n", "\n+stray\n"];
    const name = () => `f${this.below(4)}`;
    const file = () =>
      filePatch(
        name(),
        this.some(6, () => this.pick(signs) + this.line()),
      );
    return this.some(3, () => this.pick([file, file, file, () => `${this.line()}\n`])() + this.pick(between)).join("");
  }

  /** Keys are in the order of their words, since the server sorts them. */
  json(depth = 0): unknown {
    const scalars = [
      () => this.text(),
      () => this.line(),
      () => this.pick([null, 100, "100", false, "false", "", [], {}]),
    ];
    const list = () => this.some(2, () => this.json(depth + 1));
    const object = () =>
      Object.fromEntries(["a", "b"].map((key) => [key + this.line(), this.json(depth + 1 + this.below(3))]));
    return this.pick(depth > 10 ? scalars : [...scalars, list, list, object])();
  }
}

/** The words and the hidden characters of a text, in order. */
function signedIn(text: string): string[] {
  return spelled(text).match(/w\d+z|U\+[\dA-F]{4}(?:(?<=U\+E004)1)?/g) ?? [];
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [key, ...textsIn(member)]);
}

/** What each element shows, without the round before's lines. An escape in JSON text counts as a mark. */
async function shownIn(elements: Locator): Promise<string[][]> {
  const texts = await elements.evaluateAll((all) =>
    all.map((element) => {
      for (const old of element.querySelectorAll(".line.removed, [data-since=dropped]")) old.remove();
      for (const passage of element.querySelectorAll(".offscreen")) passage.classList.remove("offscreen");
      return (element as HTMLElement).innerText;
    }),
  );
  for (const text of texts) expect(splitHidden(text), "no hidden character reaches the page").toHaveLength(1);
  return texts.map((text) =>
    signedIn(text.replace(/\\u([\da-f]{4})/g, (_, code: string) => `U+${code.toUpperCase()}`)),
  );
}

/** A carriage return may be shown as a line end, an escape or a sign of its own. */
const withoutReturns = (signed: string[] = []) => signed.filter((token) => token !== "U+000D");

for (const [name, items, make, count] of [
  ["Markdown", markdown, (author: Author) => author.text(), 300],
  ["patches", diff, (author: Author) => author.patch(), 100],
  ["JSON", {}, (author: Author) => author.json(), 150],
] as const) {
  test(`random ${name}: every word and hidden character is shown, once and in order`, async ({ space, signIn }) => {
    await addSigners(space);
    const author = new Author();
    const values = Array.from({ length: count }, () => make(author));
    const work = card(await signIn("ana", await upForReview(space, [values], { items })), "work");
    const shown = work.locator(".card-body > .tree > dl > div > dd");
    await expect(shown).toHaveCount(count);
    if (items === markdown) await expect(work.locator(".markdown")).toHaveCount(count);
    for (const [index, signed] of (await shownIn(shown)).entries()) {
      const expected = textsIn(values[index]).flatMap(signedIn);
      expect(withoutReturns(signed), `seed ${seed}: ${JSON.stringify(values[index])}`).toEqual(
        withoutReturns(expected),
      );
    }
  });
}

test("random changes: round two shows all of the new work, in order", async ({ space, signIn }) => {
  await addSigners(space);
  const author = new Author();
  const kept = author.some(20, () => author.json());
  const round = () => ({
    data: [author.json(), ...kept, author.json()],
    ...Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`p${index + 10}`, author.patch()])),
  });
  const rounds = [round(), round()];
  const schema = { properties: { data: {} }, additionalProperties: diff };
  const work = card(await signIn("ana", await upForReview(space, rounds, schema)), "work");
  await expect(work.locator(".changed-member")).toHaveCount(41);
  const [signed] = await shownIn(work);
  expect(withoutReturns(signed), `seed ${seed}`).toEqual(withoutReturns(textsIn(rounds[1]).flatMap(signedIn)));
});

test("a patch keeps every character of its text", () => {
  const author = new Author();
  let taken = 0;
  for (const text of Array.from({ length: 3000 }, () => author.patch())) {
    const lines = readPatch(text)?.flatMap((file) => file.lines);
    if (!lines) continue;
    taken++;
    expect(`${lines.map((line) => line.text).join("\n")}\n`).toBe(text);
  }
  expect(taken).toBeGreaterThan(1000);
});

test("different values have different outlines, and indenting changes no value", () => {
  const author = new Author();
  const small = (depth: number): unknown => {
    const scalar = () => author.pick([1, "1", null, "null", "", [], "[]", "a", "a\n", "a\nb", "a\n│ b", "a: 1", "- 1"]);
    const keys = ["a", '"a"', "a: 1\nb", "b", "-", "- a", ""];
    const list = () => author.some(2, () => small(depth + 1));
    const object = () => Object.fromEntries(author.some(2, () => [author.pick(keys), small(depth + 1)]));
    return author.pick<() => unknown>(depth > 2 ? [scalar] : [scalar, list, object])();
  };
  const seen = new Map<string, string>();
  for (const json of Array.from({ length: 20_000 }, () => JSON.stringify(small(0)))) {
    const text = outline(valueOf(json));
    if ((seen.get(text) ?? json) !== json) throw new Error(`${json} and ${seen.get(text)} both read\n${text}`);
    if (indented(json) !== JSON.stringify(JSON.parse(json), null, 2))
      throw new Error(`${json} became ${indented(json)}`);
    seen.set(text, json);
  }
  expect(seen.size).toBeGreaterThan(5000);
});

test("the hidden characters are those that the command line spells out", async () => {
  const file = join(import.meta.dirname, "../../cmd/quorate/internal/display/testdata/hidden.json");
  for (const given of JSON.parse(await readFile(file, "utf8")) as { case: string; text: string; hidden: string }[]) {
    const runs = splitHidden(given.text).filter((_, index) => index % 2 === 1);
    expect(runs.join(""), given.case).toBe(given.hidden);
  }
});
