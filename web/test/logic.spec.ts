import { expect, test } from "@playwright/test";
import { coalesce } from "../src/api/coalesce";
import { RawJson, stringify } from "../src/api/rawJson";
import { compare } from "../src/content/difference";
import { initialEntry, jsonOf } from "../src/form/entry";
import { shapeOf } from "../src/form/shape";
import { linksOf, place } from "../src/graph/layout";
import { combine } from "../src/workflows/content";

test("a request carries raw JSON as it is, and only whole values", () => {
  const variables = { a: new RawJson("[1.10, 9007199254740993]"), b: undefined, c: [null, 'say "x"'] };
  expect(stringify(variables)).toBe(`{"a":[1.10, 9007199254740993],"c":[null,"say \\"x\\""]}`);
  expect(() => new RawJson(`1, "hold": true`)).toThrow(SyntaxError);
});

test("calls during a pass share one more pass", async () => {
  const gates: (() => void)[] = [];
  const refresh = coalesce(() => new Promise((open) => gates.push(open)), 0);
  const first = refresh();
  await expect.poll(() => gates.length).toBe(1);
  const [second, third] = [refresh(), refresh()];
  expect(third).toBe(second);
  expect(second).not.toBe(first);
  gates[0]?.();
  await expect.poll(() => gates.length).toBe(2);
  gates[1]?.();
  await second;
});

test("a difference holds both texts whole", () => {
  const texts = [
    "",
    "one",
    "one\n",
    "one two three\nfour",
    "one 2 three\n\nfour\n",
    "\n\n",
    "one two\r\nthree",
    "one\ntwo three\nfour",
  ];
  for (const before of texts) {
    for (const after of texts) {
      const side = (other: string) =>
        compare(before, after)
          ?.filter(({ kind }) => kind !== other)
          .map(({ parts }) => parts.map(({ text }) => text).join(""))
          .join("\n");
      expect([side("added"), side("removed")]).toEqual([before, after]);
    }
  }
});

test("a schema that refers to itself gives a finite form, with its defaults", () => {
  const shape = shapeOf(`{"required": ["size"], "properties": {"next": {"$ref": "#"}, "size": {"$ref": "#/$defs/size"}},
    "$defs": {"size": {"type": "number"}}, "default": {"size": 1.10}}`);
  expect(jsonOf(shape, initialEntry(shape, true), true, [])).toContain(`"size": 1.10`);
});

test("a step may have any name, and rework leaves the order alone", () => {
  const steps = [
    { stepId: "constructor", needs: [], reworkTargets: [] },
    { stepId: "__proto__", needs: ["constructor"], reworkTargets: ["constructor"] },
  ];
  const { nodes, edges } = place(steps, true);
  expect(nodes.get("__proto__")?.x).toBeGreaterThan(nodes.get("constructor")?.x ?? Infinity);
  expect(edges.map(({ rework }) => rework)).toEqual([false, true]);
});

test("final steps are drawn after all the ordinary ones", () => {
  const step = (stepId: string, needs: string[], final = false) => ({ stepId, needs, reworkTargets: [], final });
  const { nodes } = place(linksOf([step("a", []), step("b", ["a"]), step("c", []), step("z", [], true)]), true);
  expect(nodes.get("z")?.x).toBeGreaterThan(nodes.get("b")?.x ?? Infinity);
  expect(linksOf([step("a", [])])).toHaveLength(1);
});

test("edits combine only when they are apart", () => {
  const content = (definition: string, name = "A") => ({ name, description: "", definition });
  const base = content("a\nb\nc\nd\ne\n");
  expect(combine(base, content("A\nb\nc\nd\ne\n", "B"), content("a\nb\nc\nd\nE\n"))).toEqual(
    content("A\nb\nc\nd\nE\n", "B"),
  );
  expect(combine(base, content("a\nb\nC\nd\ne\n"), content("a\nb\nK\nd\ne\n"))).toBeUndefined();
  expect(combine(base, { ...base, name: "B" }, { ...base, name: "C" })).toBeUndefined();
});
