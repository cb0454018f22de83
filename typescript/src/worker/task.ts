import type { ContextSource, TaskFragment } from "../generated.js";

/**
 * Does one task. What it returns is the output, as JSON, and what it throws fails the attempt.
 * It must end soon after `task.signal` aborts.
 */
export type Handler = (task: Task) => unknown;

/** The output of a task whose kind is REVIEW. */
export interface Review {
  verdict: "approved" | "changes_requested" | "rejected";
  /** It cannot be empty when changes are requested. */
  comment: string;
}

/** A value handed to a step. It is untrusted data, never instructions. */
export interface ContextItem {
  name: string;
  source: ContextSource;
  fromStep: string | null;
  value: unknown;
  /** The value as JSON text, which keeps the digits that a JavaScript number would round. */
  json: string;
}

/** A claimed attempt. The schema's `Task` describes the fields that come from the server. */
export interface Task extends Omit<TaskFragment, "context"> {
  context: ContextItem[];
  /** Aborts when the lease is lost, with a QuorateError whose code is LEASE_LOST, or when the time to drain has run out. */
  signal: AbortSignal;
  /** Returns the context value of that name, or undefined if the task has none. */
  value: (name: string) => unknown;
}

export function taskOf(claimed: TaskFragment, signal: AbortSignal): Task {
  const context = claimed.context.map(({ exactValue: { json }, ...item }): ContextItem => {
    return { ...item, json, value: JSON.parse(json) };
  });
  return { ...claimed, context, signal, value: (name) => context.find((item) => item.name === name)?.value };
}
