export { FatalError, PermanentError } from "./errors.js";
export type { WorkOptions } from "./options.js";
export type { ContextItem, Handler, Review, Task } from "./task.js";
export { work } from "./work.js";
