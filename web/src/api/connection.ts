import { ApolloClient, ApolloLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { OperationTypeNode } from "graphql";
import { createClient, type Client } from "graphql-ws";
import { BehaviorSubject } from "rxjs";
import type { Session } from "../session/session";
import { coalesce } from "./coalesce";
import { isTransient } from "./errors";
import schema from "./generated";
import { httpLink } from "./http";

const restMs = 250;
const retryMs = 3000;
const pingMs = 10_000;

/**
 * One signed-in member's link to the server.
 *
 * Subscriptions say when something changed and queries say what: a change, a write and a reconnection
 * all call `refresh`, whose passes never overlap. So an older answer cannot replace a newer one, and
 * catching up needs no code of its own.
 */
export class Connection {
  readonly client: ApolloClient;
  /** False from when the WebSocket drops until it is back. */
  readonly live = new BehaviorSubject(true);
  /** Reads again all that is on the screen. It never rejects. */
  readonly refresh = coalesce(() => this.refetch(), restMs);
  private retry?: number;

  constructor(session: Session) {
    this.client = new ApolloClient({
      link: ApolloLink.split(
        (operation) => operation.operationType === OperationTypeNode.SUBSCRIPTION,
        new GraphQLWsLink(this.socket(session)),
        httpLink(session),
      ),
      cache: new InMemoryCache({ possibleTypes: schema.possibleTypes }),
      // A request in flight may have been answered before the change that asks for another.
      queryDeduplication: false,
    });
  }

  /** Refreshes in a few seconds. While the WebSocket is down, this repeats and so polls. */
  refreshLater(): void {
    this.retry ??= window.setTimeout(() => {
      this.retry = undefined;
      void this.refresh();
    }, retryMs);
  }

  private async refetch(): Promise<void> {
    const pass = this.client.refetchQueries({ include: "active" });
    pass.catch(() => undefined); // Each query shows its own error.
    const results = await Promise.allSettled(pass.results);
    this.client.cache.gc();
    const failed = results.some((result) => result.status === "rejected" && isTransient(result.reason));
    if (failed || (!this.live.value && results.length > 0)) this.refreshLater();
  }

  private socket(session: Session): Client {
    let silence: number | undefined;
    const socket = createClient({
      url: `${location.origin.replace(/^http/, "ws")}/graphql`,
      connectionParams: async () => ({ Authorization: `Bearer ${await session.bearer()}` }),
      retryAttempts: Infinity,
      shouldRetry: () => true,
      retryWait: (tries) =>
        new Promise((done) => setTimeout(done, Math.min(500 * 2 ** tries, 5000) * (0.5 + Math.random()))),
      connectionAckWaitTimeout: pingMs,
      keepAlive: pingMs,
      on: {
        connected: () => {
          this.live.next(true);
        },
        closed: () => {
          clearTimeout(silence);
          this.live.next(false);
          this.refreshLater();
        },
        // A connection that died without closing shows only as a ping with no answer.
        ping: (received) => {
          if (!received) silence = window.setTimeout(() => socket.terminate(), pingMs);
        },
        pong: (received) => {
          if (received) clearTimeout(silence);
        },
      },
    });
    return socket;
  }
}
