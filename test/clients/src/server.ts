import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print, type FormattedExecutionResult } from "graphql";

const binary = process.env.QUORATE_SERVER_BINARY ?? join(import.meta.dirname, "../../../bin/quorate-server");

/** The built server on an embedded database of its own. */
export class Server {
  readonly adminToken = "client-tests-admin-token";
  url = "";
  #address = "127.0.0.1:0";
  #process?: ChildProcess;

  private constructor(private readonly home: string) {}

  /** Starts a server that lasts until the file's tests have ended. */
  static async start(): Promise<Server> {
    const home = await mkdtemp(join(tmpdir(), "quorate-clients-"));
    await chmod(home, 0o755); // under root, PostgreSQL runs as another user
    const server = new Server(home);
    after(async () => {
      await server.stop();
      await rm(home, { recursive: true });
    });
    await server.run();
    return server;
  }

  /** Starts the process; after a stop, on the same address and data. */
  async run(): Promise<void> {
    const data = join(this.home, "data");
    const env = {
      PATH: process.env.PATH,
      QUORATE_ADDR: this.#address,
      QUORATE_DATA_DIR: data,
      QUORATE_ADMIN_TOKEN: this.adminToken,
    };
    const child = spawn(binary, { env, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    child.stderr.on("data", (text: Buffer) => (log += text.toString()));
    await once(child, "spawn");
    this.#process = child;
    for (;;) {
      assert.equal(child.exitCode ?? child.signalCode, null, `the server ended:\n${log}`);
      const base = (await readFile(join(data, "server-url"), "utf8").catch(() => "")).trim();
      if (base !== "" && (await fetch(`${base}/readyz`).catch(() => undefined))?.ok) {
        this.url = `${base}/graphql`;
        this.#address = new URL(base).host;
        return;
      }
      await sleep(25);
    }
  }

  /** Sends SIGTERM and waits for a clean exit. */
  async stop(): Promise<void> {
    const child = this.#process;
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill("SIGTERM");
      assert.deepEqual(await once(child, "exit"), [0, null]);
    }
  }

  /** Returns the data of an operation that must succeed. */
  async request<Data, Variables>(
    document: TypedDocumentNode<Data, Variables>,
    variables: Variables,
    token = this.adminToken,
  ): Promise<Data> {
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
      body: JSON.stringify({ query: print(document), variables }),
    });
    const { data, errors } = (await response.json()) as FormattedExecutionResult<Data>;
    assert.equal(errors, undefined);
    assert.ok(data);
    return data;
  }
}
