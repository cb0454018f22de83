export type { Logger } from "./backoff.js";
export { Client, hasEnded, type Document } from "./client.js";
export { QuorateError, type ErrorExtensions } from "./errors.js";
export { RawJSON } from "./json.js";
export type { CallOptions, ClientOptions } from "./transport.js";
export type * from "./types.js";
