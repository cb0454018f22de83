import type { Space } from "./space";

export const markdown = { type: "string", contentMediaType: "text/markdown" };
export const diff = { type: "string", contentMediaType: "text/x-diff" };

/**
 * Has an agent hand in each of the outputs in turn, with the earlier ones sent back.
 * Answers with the address at which Ana reviews the last. Its card is called "work".
 */
export async function upForReview(space: Space, outputs: unknown[], schema?: object, pointer?: string) {
  const key = `signing-${crypto.randomUUID()}`;
  const steps = [
    { step_id: "work", target: "writer", prompt: "Work.", output_schema: schema },
    {
      step_id: "check",
      type: "review",
      prompt: "Is this right?",
      seats: [{ role: "reviewer", member: "ana" }],
      bindings: [{ name: "work", from_step: "work", pointer }],
    },
  ];
  await space.publish(key, "Signing", JSON.stringify({ steps }));
  const run = await space.start(key);
  for (const [round, output] of outputs.entries()) {
    if (round > 0) await space.decide("ana", run, "check", "CHANGES_REQUESTED", "Again, please.");
    await space.work("writer", output);
  }
  return `/inbox/${(await space.step(run, "check")).id}`;
}

export async function addSigners(space: Space) {
  await space.add("User", "ana");
  await space.add("Agent", "writer");
}

/** One file of a patch. Each line of the hunk starts with its sign. */
export function filePatch(name: string, lines: string[]): string {
  const without = (sign: string) => lines.filter((line) => !line.startsWith(sign)).length;
  const header = `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n`;
  return `${header}@@ -1,${without("+")} +1,${without("-")} @@\n${lines.join("\n")}\n`;
}
