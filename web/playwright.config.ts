import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** An installed browser. The tests never download one. */
function chromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  const found = process.env.QUORATE_CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("The tests need Chromium: put it on PATH, or set QUORATE_CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testDir: "test",
  globalSetup: "./test/support/setup.ts",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Generous, for a busy machine. Nothing waits them out when all is well.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: chromium(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
