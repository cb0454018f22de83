import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

interface Received {
  id: string;
  body: { type: string; data: { url: string } };
}

/** Takes webhooks on loopback, and answers each with its present `status`. */
export async function startReceiver() {
  const state = { status: 204, received: [] as Received[] };
  const listener = createServer((request, response) => {
    void text(request).then((body) => {
      state.received.push({ id: String(request.headers["webhook-id"]), body: JSON.parse(body) as Received["body"] });
      response.writeHead(state.status, { Connection: "close" }).end();
    });
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  return Object.assign(state, { url });
}
