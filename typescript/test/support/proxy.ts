import { once } from "node:events";
import { createServer, request as forward, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { server } from "./scene.js";

export interface Call {
  path: string;
  /** The GraphQL operation's name. */
  name: string;
  variables: Record<string, unknown>;
}

/** What to do in place of passing a request on: lose it, lose its answer, or answer it here. */
export type Fault = "lose request" | "lose answer" | ((response: ServerResponse) => void);

/** Stands between a client and the server, on loopback, until the test ends. */
export async function startProxy(t: TestContext, faultFor: (call: Call) => Fault | undefined = () => undefined) {
  const calls: Call[] = [];
  const proxy = createServer((request, response) => {
    const pass = (body: Buffer) => {
      const { query = "", variables = {} } = JSON.parse(body.toString() || "{}") as Partial<Call> & { query?: string };
      const call = { path: request.url ?? "", name: /^\s*\w+ (\w+)/.exec(query)?.[1] ?? "", variables };
      calls.push(call);
      const fault = faultFor(call);
      if (typeof fault === "function") {
        fault(response);
        return;
      }
      if (fault === "lose request") return void response.destroy();
      const upstream = forward(server.url, { method: "POST", headers: request.headers, agent: false }, (answer) => {
        answer.on("error", () => response.destroy());
        if (fault === "lose answer") return void response.destroy();
        response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
        answer.pipe(response);
      });
      response.on("close", () => upstream.destroy());
      upstream.on("error", () => response.destroy()).end(body);
    };
    buffer(request).then(pass, () => response.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    calls,
    count: (name: string) => calls.filter((call) => call.name === name).length,
    cut: () => proxy.closeAllConnections(),
  };
}

/** Applies a fault to the first call that matches, or that has this name. */
export function first(matches: string | ((call: Call) => boolean), fault: Fault): (call: Call) => Fault | undefined {
  let spent = false;
  return (call) => {
    if (spent || !(typeof matches === "string" ? call.name === matches : matches(call))) return undefined;
    spent = true;
    return fault;
  };
}
