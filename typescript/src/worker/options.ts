import { hostname } from "node:os";
import type { ClientOptions } from "../transport.js";
import type { Task } from "./task.js";

/** `url` and `token` default to the variables QUORATE_URL and QUORATE_TOKEN. */
export interface WorkOptions extends Partial<ClientOptions> {
  /** How many tasks run at once, up to 10,000. The default is 1. */
  concurrency?: number;
  /** How long a task stays claimed without a heartbeat, from 1 to 3600. It does not bound the task. The default is 60. */
  leaseSeconds?: number;
  /** How long tasks in hand may go on once the worker stops claiming, up to 86,400. The default is 30. */
  drainSeconds?: number;
  /** Ends the work after this many tasks. */
  maxTasks?: number;
  /** Appears in the attempts' history. The default is the host's name and the process ID. */
  name?: string;
  /** Makes the worker drain. Without one, the first SIGINT or SIGTERM does. */
  signal?: AbortSignal;
  /** Is told of each task's end, and of why if it did not go well. Without it, failures are logged. */
  onFinished?: (task: Task, error?: Error) => void | Promise<void>;
}

export type Settings = ReturnType<typeof settingsOf>;

export function settingsOf(options: WorkOptions) {
  const whole = (name: "concurrency" | "leaseSeconds" | "drainSeconds" | "maxTasks", least: number, most: number) => {
    const value = options[name];
    if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return value;
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  };
  return {
    ...options,
    concurrency: whole("concurrency", 1, 10_000) ?? 1,
    leaseSeconds: whole("leaseSeconds", 1, 3600) ?? 60,
    drainSeconds: whole("drainSeconds", 0, 86_400) ?? 30,
    maxTasks: whole("maxTasks", 1, Number.MAX_SAFE_INTEGER) ?? Infinity,
    name: options.name ?? `${hostname()}:${process.pid}`,
    url: options.url ?? fromEnvironment("QUORATE_URL", "url"),
    token: options.token ?? fromEnvironment("QUORATE_TOKEN", "token"),
  };
}

function fromEnvironment(variable: string, option: string): string {
  const value = process.env[variable];
  if (!value) throw new TypeError(`set ${variable}, or give the option "${option}"`);
  return value;
}
