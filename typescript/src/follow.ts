import { Backoff, Outage } from "./backoff.js";
import { codeOf, isSurvivable } from "./errors.js";
import { callTries, type CallOptions, type Operation, type Transport } from "./transport.js";

/**
 * Yields a subscription's results across lost connections, until the server completes it.
 * It reads the variables again for each connection, so they can hold a position.
 * A server that was never reached gets no more tries than in any other call: the URL may be wrong.
 */
export async function* follow<Data, Variables>(
  transport: Transport,
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { signal }: CallOptions,
): AsyncGenerator<Data, void> {
  const outage = new Outage(transport.logger);
  const firstTries = new Backoff();
  let connections = 0;
  for (let tries = 1; ; tries++) {
    const before = connections;
    try {
      for await (const data of transport.stream(operation, variables, { signal, opened: () => connections++ })) {
        outage.end();
        yield data;
      }
      return;
    } catch (error) {
      signal?.throwIfAborted();
      // A stream ends when its JWT expires. Unless the token has been renewed, the next one is refused before it opens.
      const expired = connections > before && codeOf(error) === "UNAUTHENTICATED";
      if (!(expired || isSurvivable(error)) || (connections === 0 && tries === callTries)) throw error;
      await (connections === 0 || expired ? firstTries : outage).pause(error, signal);
    }
  }
}
