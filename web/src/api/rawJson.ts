/** A value for the API's JSON scalar, kept as text so that its numbers are never rounded. */
export class RawJson {
  /** Throws a SyntaxError unless the text is exactly one JSON value. */
  constructor(readonly text: string) {
    JSON.parse(text);
  }
}

/** JSON.stringify for a request, with each RawJson written as the text that it holds. */
export function stringify(value: unknown): string {
  if (value instanceof RawJson) return value.text;
  if (Array.isArray(value)) return `[${value.map(stringify).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${stringify(member)}`);
  return `{${members.join(",")}}`;
}
