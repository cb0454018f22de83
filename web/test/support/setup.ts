import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { clientId, startIssuer } from "./issuer";

/** Starts the server that the tests share. */
export default async function setup() {
  const { stop, ...shared } = await startServer();
  process.env.TEST_SERVER = JSON.stringify(shared);
  return stop;
}

/** Starts the real server on a free port, with a database and an issuer of its own. */
export async function startServer(clientSecret?: string) {
  const binary = process.env.QUORATE_SERVER_BINARY ?? join(import.meta.dirname, "../../../bin/quorate-server");
  if (!existsSync(binary)) throw new Error(`${binary} is missing: run "make build" first.`);

  const issuer = await startIssuer();
  const home = await mkdtemp(join(tmpdir(), "quorate-console-"));
  await chmod(home, 0o755); // Under root, PostgreSQL runs as another user.
  const dataDir = join(home, "data");
  const adminToken = randomBytes(24).toString("hex");

  const server = spawn(binary, {
    // Only these, so that a DATABASE_URL in the shell is never touched.
    env: {
      PATH: process.env.PATH,
      QUORATE_ADDR: "127.0.0.1:0",
      QUORATE_DATA_DIR: dataDir,
      QUORATE_ADMIN_TOKEN: adminToken,
      QUORATE_WEBHOOK_ALLOW: "127.0.0.1",
      QUORATE_OIDC_ISSUER: issuer.url,
      QUORATE_OIDC_CLIENT_ID: clientId,
      QUORATE_OIDC_CLIENT_SECRET: clientSecret,
      QUORATE_OIDC_AUDIENCE: "https://api.example.com",
      QUORATE_OIDC_SCOPES: "openid profile email offline_access",
      QUORATE_OIDC_AUTH_PARAMS: "prompt=consent",
      QUORATE_OIDC_REQUIRE: 'claims.sub != "Stranger"',
    },
  });
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (log += String(chunk)));
  const exited = once(server, "exit");
  const teardown = async () => {
    server.kill();
    await exited;
    issuer.close();
    await rm(home, { recursive: true, force: true });
  };

  const deadline = Date.now() + 120_000;
  while (server.exitCode === null && Date.now() < deadline) {
    const url = (await readFile(join(dataDir, "server-url"), "utf8").catch(() => "")).trim();
    if (url) {
      issuer.register(url, clientSecret);
      return { url, adminToken, issuer: issuer.url, stop: teardown };
    }
    await pause(50);
  }
  await teardown();
  throw new Error(`The server did not start:\n${log}`);
}
