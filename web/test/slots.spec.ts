import { button, expect, test } from "./support/fixtures";

const deploy = `concurrency: {key: '"production"', limit: 1}
steps:
  - {step_id: deploy, target: deployer, prompt: Deploy it.}
`;

test("a run that waits for a slot leads to whichever run holds it", async ({ space, signIn }) => {
  await space.add("Agent", "deployer");
  await space.publish("deploy", "Deploy", deploy);
  await space.start("deploy", { title: "Deploy 1" });
  const second = await space.start("deploy", { title: "Deploy 2" });
  const third = await space.start("deploy", { title: "Deploy 3" });

  const page = await signIn("admin", `/runs/${third}`);
  const holder = (name: string) => page.getByRole("link", { name, exact: true });
  await expect(holder("Deploy 1")).toBeVisible();
  await expect(button(page, /^deploy Pending/)).toBeVisible();

  await space.work("deployer", "Done.");
  await expect(holder("Deploy 2")).toHaveAttribute("href", `/runs/${second}`);
  await space.work("deployer", "Done.");
  await expect(button(page, /^deploy Ready/)).toBeVisible();
  await expect(page.getByText("Go to")).toHaveCount(0);
});
