export { FatalError, PermanentError } from "./errors.js";
export type { WorkOptions } from "./options.js";
export type { Answer, AskOptions, ContextItem, Handler, Review, Task } from "./task.js";
export { work } from "./work.js";
