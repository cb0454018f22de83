import { example, type Space } from "./space";

const firstDraft = `# Version 2.4

This release makes search faster and adds scheduled exports.

## New
- Schedule any report to go to your storage bucket every day or week.
- Save a search and share it with your team.

## Improved
- Search is much faster on large projects.
- Refactored the indexer's shard allocator.

## Fixed
- Dates in CSV files now follow your time zone.`;

const secondDraft = `${firstDraft
  .replace("much faster on large projects", "three times faster on projects with over 10,000 items")
  .replace("\n- Refactored the indexer's shard allocator.", "")}

## Before you upgrade
The v1 export endpoint closes on 1 March. Move to /v2/exports.`;

const patch = `--- a/export/csv.go
+++ b/export/csv.go
@@ -41,4 +41,4 @@ func (w *Writer) row(item Item) []string {
 	return []string{
 		item.Title,
-		item.Due.UTC().Format(time.DateOnly),
+		item.Due.In(w.zone).Format(time.DateOnly),
 	}
`;

const vendorCheck = `steps:
  - step_id: check
    type: human_task
    target: ana
    prompt: Call the vendor and confirm their bank details.
    timeout: 3h
    output_schema:
      type: object
      required: [confirmed, spoke_to]
      properties:
        confirmed: {type: boolean, title: Details confirmed}
        spoke_to: {type: string, title: Spoke to, description: Their role is enough.}
        limit: {type: number, title: Payment limit}
        concerns: {type: array, title: Concerns, items: {type: string}}
  - step_id: sign-off
    type: review
    quorum: {need: 1, group: legal}
`;

/** Fills a space with the examples at work: a run in every state, and Ana's inbox with one of each kind of item. */
export async function buildScene(space: Space) {
  await space.releaseNotes();
  await space.add("User", "dana", { access: "ADMIN", email: "dana@example.com" });
  await space.add("Agent", "coder", { description: "Makes small changes" });
  await space.add("Agent", "ci", { name: "CI", description: "Runs the tests" });
  await space.add("Agent", "critic", { description: "Looks for bugs", groups: ["review-agents"] });
  await space.add("Agent", "support-agent", { name: "Support agent" });
  await space.add("Agent", "payments");
  await space.publish(
    "code-change",
    "Code change",
    await example("code-change.yaml"),
    "Tests and an agent's review, then a maintainer.",
  );
  await space.publish("refund", "Refund", await example("refund.yaml"), "Large refunds need two people from finance.");
  await space.publish("vendor-check", "Vendor check", vendorCheck);
  const withDeadline = (await example("release-notes.yaml")).replace("need: 2}", "need: 2}\n    timeout: 2d");
  await space.mutate("ana", "updateWorkflow", {
    workflowId: "release-notes",
    expectedRevision: 1,
    definition: withDeadline,
  });

  const succeeded = await space.start("release-notes", { title: "Release notes for 2.3", issueId: "REL-23" }, "cleo");
  await space.work("writer", firstDraft.replace("2.4", "2.3"));
  for (const reviewer of ["ana", "ben"]) await space.decide(reviewer, succeeded, "review", "APPROVED");
  await space.work("publisher", { url: "https://example.com/changelog/2.3", readers_notified: 1824 });

  const failed = await space.start(
    "refund",
    { title: "Refund order 10377", input: { order: "10377", amount: 89 } },
    "ben",
  );
  const { taskRunId } = await space.claim("support-agent");
  await space.mutate("support-agent", "failTask", { taskRunId, errorMessage: "The order service answered 503." });

  const notes = await space.start("release-notes", { title: "Release notes for 2.4", issueId: "REL-24" }, "dana");
  await space.work("writer", firstDraft);
  const feedback = "Say how much faster search is, drop the internal refactor, and warn about the v1 endpoint.";
  await space.decide("ana", notes, "review", "CHANGES_REQUESTED", feedback);
  await space.work("writer", secondDraft);
  await space.decide("ben", notes, "review", "APPROVED", "The figure matches our benchmark.");

  const refund = await space.start(
    "refund",
    { title: "Refund order 10482", input: { order: "10482", amount: 640.5 } },
    "cleo",
  );
  await space.work("support-agent", {
    eligible: true,
    reason: "The parcel arrived damaged, and the claim came within 14 days.",
  });

  const input = { issue: "CSV exports show the wrong day for people west of UTC." };
  const change = await space.start(
    "code-change",
    { title: "Fix dates in CSV exports", issueId: "BUG-912", input },
    "ben",
  );
  await space.work("coder", patch.replace("In(w.zone)", "Local()"));
  await space.work("ci", { passed: 212, failed: 0 });
  await space.work("critic", {
    verdict: "changes_requested",
    comment: "`Local` is the server's zone, not the reader's.",
  });
  await space.work("coder", patch);
  await space.work("ci", { passed: 214, failed: 0, packages: ["export", "report"] });
  await space.work("critic", { verdict: "approved", comment: "Correct now, and tested." });

  const stuck = await space.start(
    "vendor-check",
    { title: "New vendor: print shop", input: { vendor: "Print shop" } },
    "dana",
  );
  const output = { confirmed: true, spoke_to: "Accounts" };
  await space.mutate("ana", "submitStep", { stepRunId: (await space.step(stuck, "check")).id, output });
  const vendor = await space.start(
    "vendor-check",
    { title: "New vendor: courier", input: { vendor: "Courier", account_ends: "4417" } },
    "dana",
  );
  await space.start("release-notes", { title: "Release notes for 2.5", hold: true }, "ana");

  const item = async (runId: string, stepId: string) => `/inbox/${(await space.step(runId, stepId)).id}`;
  return {
    "inbox-rework": await item(notes, "review"),
    "inbox-json": await item(refund, "approve"),
    "inbox-patch": await item(change, "sign-off"),
    "inbox-form": await item(vendor, "check"),
    decided: "/decided",
    runs: "/runs",
    run: `/runs/${change}`,
    "run-task": `/runs/${notes}?step=draft`,
    "run-stuck": `/runs/${stuck}`,
    "run-failed": `/runs/${failed}`,
    "run-succeeded": `/runs/${succeeded}`,
    workflows: "/workflows",
    workflow: "/workflows/code-change",
    revisions: "/workflows/release-notes/revisions",
    "new-workflow": "/new-workflow",
    members: "/members",
    member: "/members/writer",
    "run-receipt": `/runs/${succeeded}?step=review`,
    audit: "/audit",
    account: "/account",
    missing: "/runs/none",
  };
}
