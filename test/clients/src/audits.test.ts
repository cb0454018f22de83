import assert from "node:assert/strict";
import { test } from "node:test";

import { auditServer } from "graphql-http";

import { Server } from "./server";

const server = await Server.start();

for (const token of [undefined, server.adminToken]) {
  test(`every graphql-http audit passes ${token ? "with" : "without"} a token`, async () => {
    const fetchFn = (url: string, init: RequestInit = {}) => {
      const headers = new Headers(init.headers);
      if (token) headers.set("Authorization", `Bearer ${token}`);
      return fetch(url, { ...init, headers });
    };
    const results = await auditServer({ url: server.url, fetchFn });
    assert.deepEqual(
      results.flatMap((result) => (result.status === "ok" ? [] : [`${result.name}: ${result.reason}`])),
      [],
    );
    assert.ok(results.length >= 61);
  });
}
