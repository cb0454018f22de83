import { use, type Context } from "react";

/** The value of a context that has no default. */
export function useProvided<Value>(context: Context<Value | null>): Value {
  const value = use(context);
  if (value === null) throw new Error("a component was rendered outside its provider");
  return value;
}
