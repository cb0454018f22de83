import { QuorateError, type ErrorExtensions } from "./errors.js";
import type { ErrorCode } from "./generated.js";

interface Envelope {
  data?: unknown;
  errors?: { message?: string; extensions?: ErrorExtensions & { code?: ErrorCode } }[];
}

/** Returns the data of a GraphQL response, and throws its first error. It returns undefined for any other text. */
export function openEnvelope(text: string): unknown {
  let envelope: Envelope | null;
  try {
    envelope = JSON.parse(text) as Envelope | null;
  } catch {
    return undefined;
  }
  const error = envelope?.errors?.[0];
  if (!error) return envelope?.data ?? undefined;
  const { code, ...extensions } = error.extensions ?? {};
  if (code) throw new QuorateError(code, error.message ?? code, extensions);
  return undefined;
}

/** Explains an answer that is not Quorate's, such as a proxy's. */
export function statusError(endpoint: string, { status, headers, type }: Response): QuorateError {
  const message = `${endpoint} answered ${type === "opaqueredirect" ? "with a redirect" : status}`;
  if (status === 429) {
    return new QuorateError("RATE_LIMITED", message, { retryAfterSeconds: Number(headers.get("Retry-After")) || 0 });
  }
  if (status === 413) return new QuorateError("LIMIT_EXCEEDED", message);
  if (status === 401) return new QuorateError("UNAUTHENTICATED", message);
  if (status === 408 || status >= 500) return new QuorateError("UNAVAILABLE", message);
  const location = headers.get("Location");
  const advice = location
    ? `; it points to ${location}`
    : ", and not in GraphQL; check that this is a Quorate server's URL";
  return new QuorateError(undefined, message + advice);
}
