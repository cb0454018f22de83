/** JSON text that is sent as it is, so that its numbers keep every digit. It may stand anywhere in a value. */
export class RawJSON {
  /** Throws a SyntaxError unless the text is one JSON value. */
  constructor(readonly text: string) {
    JSON.parse(text);
  }
}

/** 128 random bits in hex. `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
export function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16).padStart(8, "0")).join("");
}

/**
 * `JSON.stringify`, which also writes a bigint or a RawJSON exactly, and undefined alone as null.
 * It throws for a value that `JSON.stringify` would quietly turn into null or `{}`.
 */
export function stringify(root: unknown): string {
  const exact: string[] = [];
  let placeholder: string | undefined;
  const text = JSON.stringify(root, (_key, value: unknown) => {
    if (typeof value === "bigint" || value instanceof RawJSON) {
      exact.push(typeof value === "bigint" ? value.toString() : value.text);
      return (placeholder ??= randomKey());
    }
    if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`JSON has no ${value}`);
    if (value instanceof Promise || value instanceof Map || value instanceof Set) {
      throw new TypeError(`JSON has no ${value[Symbol.toStringTag]}`);
    }
    return value;
  }) as string | undefined;
  if (text === undefined) return "null";
  let next = 0;
  return placeholder ? text.replaceAll(`"${placeholder}"`, () => exact[next++] ?? "null") : text;
}
