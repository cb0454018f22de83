import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { openEnvelope, statusError } from "./answers.js";
import { Backoff, type Logger } from "./backoff.js";
import { codeOf, messageOf, QuorateError } from "./errors.js";
import { stringify } from "./json.js";
import { Scope } from "./signals.js";

/** Bounds one try, and a stream's silence, so that a connection that died without a word is noticed. */
export const answerTimeoutMs = 60_000;
export const callTries = 4;

export interface ClientOptions {
  /** The server's address, with or without /graphql. In a browser it may be relative to the page. */
  url: string | URL;
  /** A token or a JWT. A function is called for each request, so it can renew one that expires. */
  token: string | (() => string | Promise<string>);
  /** Sends the requests in place of the global `fetch`. */
  fetch?: typeof fetch;
  /** The default is `console`. */
  logger?: Logger;
}

export interface CallOptions {
  /** Ends the call, which then throws the signal's reason. A write may already have happened. */
  signal?: AbortSignal;
}

interface SendOptions extends CallOptions {
  timeoutMs?: number;
  /** Picks the errors that earn another try. Without it there is one. */
  repeatOn?: (error: unknown) => boolean;
}

/** A document's text, with the types of its data and variables. */
export type Operation<Data, Variables> = DocumentTypeDecoration<Data, Variables> & { toString(): string };

/** GraphQL over HTTP and server-sent events, as one member. */
export class Transport {
  readonly logger: Logger;
  readonly #endpoint: string;
  readonly #token: ClientOptions["token"];
  readonly #fetch: typeof fetch | undefined;

  constructor(options: ClientOptions) {
    this.#endpoint = endpointOf(options.url);
    this.#token = typeof options.token === "function" ? options.token : checkedToken(options.token);
    this.#fetch = options.fetch;
    this.logger = options.logger ?? console;
  }

  /** Returns the data of a query or mutation, and throws its first error. */
  async send<Data, Variables>(
    operation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
    { signal, timeoutMs = answerTimeoutMs, repeatOn }: SendOptions,
  ): Promise<Data> {
    const body = bodyOf(operation, variables);
    const backoff = new Backoff();
    // A JWT can expire while its request waits, so a token function gets a second chance.
    let mayRenew = typeof this.#token === "function";
    for (let tries = 1; ; tries++) {
      const scope = new Scope(signal).setTimeout(timeoutMs);
      try {
        const response = await this.#post(body, "application/graphql-response+json, application/json", scope.signal);
        const data = openEnvelope(await this.#overNetwork(response.text()));
        if (data === undefined) throw statusError(this.#endpoint, response);
        return data as Data;
      } catch (error) {
        signal?.throwIfAborted();
        if (mayRenew && codeOf(error) === "UNAUTHENTICATED") mayRenew = false;
        else if (tries >= callTries || !repeatOn?.(error)) throw error;
        else if (!(await backoff.pause(error, signal))) throw signal?.reason;
      } finally {
        scope.release();
      }
    }
  }

  /**
   * Yields a subscription's results over one connection, and returns when the server completes it.
   * It calls `opened` once the server has accepted the stream.
   */
  async *stream<Data, Variables>(
    operation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
    { signal, opened }: CallOptions & { opened: () => void },
  ): AsyncGenerator<Data, void> {
    const scope = new Scope(signal).setTimeout(answerTimeoutMs);
    try {
      const response = await this.#post(bodyOf(operation, variables), "text/event-stream", scope.signal);
      if (!response.ok || !response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
        openEnvelope(await this.#overNetwork(response.text()));
        throw statusError(this.#endpoint, response);
      }
      opened();

      const events: EventSourceMessage[] = [];
      const parser = createParser({ onEvent: (event) => events.push(event) });
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      for (;;) {
        scope.setTimeout(answerTimeoutMs);
        const chunk = await this.#overNetwork(reader.read());
        // The time that the caller takes over a result is not the server's silence.
        scope.clearTimeout();
        if (chunk.done) throw this.#unanswered("the stream was closed");
        parser.feed(decoder.decode(chunk.value, { stream: true }));
        for (const event of events.splice(0)) {
          signal?.throwIfAborted();
          if (event.event === "complete") return;
          const data = openEnvelope(event.data);
          if (data === undefined) throw statusError(this.#endpoint, response);
          yield data as Data;
        }
      }
    } finally {
      scope.abort();
      scope.release();
    }
  }

  async #post(body: string, accept: string, signal: AbortSignal): Promise<Response> {
    const token = typeof this.#token === "function" ? checkedToken(await tokenFrom(this.#token)) : this.#token;
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json", Accept: accept };
    // A redirect would turn the POST into a GET, or carry the request elsewhere.
    const request = { method: "POST", headers, body, signal, redirect: "manual" } as const;
    return this.#overNetwork((this.#fetch ?? fetch)(this.#endpoint, request));
  }

  async #overNetwork<T>(pending: Promise<T>): Promise<T> {
    try {
      return await pending;
    } catch (error) {
      // Node.js says only "fetch failed", and puts the reason in the cause.
      throw this.#unanswered(error instanceof Error && error.cause ? error.cause : error);
    }
  }

  #unanswered(cause: unknown): QuorateError {
    return new QuorateError("UNAVAILABLE", `no answer from ${this.#endpoint}: ${messageOf(cause)}`, {}, { cause });
  }
}

/** Unwraps a mutation's payload, which is null only beside an error. */
export function payload<T>(value: T | null): T {
  if (value === null) throw new QuorateError("INTERNAL", "the server answered with neither a result nor an error");
  return value;
}

function bodyOf(operation: { toString(): string }, variables: unknown): string {
  try {
    return stringify({ query: operation.toString(), variables });
  } catch (cause) {
    throw new QuorateError("INVALID_INPUT", `cannot write the request as JSON: ${messageOf(cause)}`, {}, { cause });
  }
}

function endpointOf(address: string | URL | undefined): string {
  const page = (globalThis.location as Location | undefined)?.href;
  const url = address && URL.canParse(address, page) ? new URL(address, page) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new TypeError("the server's URL must start with http:// or https:// and name a host");
  }
  if (url.username || url.password) throw new TypeError("the server's URL cannot hold a user name or password");
  return `${url.origin}${url.pathname.replace(/\/+$/, "").replace(/\/graphql$/, "")}/graphql${url.search}`;
}

/** A token function that fails counts as an outage, such as its issuer's, unless it throws a QuorateError. */
async function tokenFrom(source: () => string | Promise<string>): Promise<string> {
  try {
    return await source();
  } catch (cause) {
    if (cause instanceof QuorateError) throw cause;
    throw new QuorateError("UNAVAILABLE", `the token function failed: ${messageOf(cause)}`, {}, { cause });
  }
}

/** Checks here, since the error that `fetch` gives for a bad header would show the token. */
function checkedToken(token: unknown): string {
  if (typeof token !== "string" || token === "") throw new TypeError("the token is empty");
  const at = token.search(/[^!-~]/);
  if (at >= 0)
    throw new TypeError(`the token has a space or another character that no token has, at position ${at + 1}`);
  return token;
}
