import { entriesOf, memberOf, readJson, stringOf, type Json } from "./json";

/** Schemas can refer to themselves, so only this many are followed from one place. */
const mostApplied = 50;

/** What a JSON Schema says of one place in a value. It reads annotations and checks nothing. */
export class Schema {
  private readonly children = new Map<string | number, Schema>();

  private constructor(
    private readonly root: Json | undefined,
    /** The subschemas that describe this place. */
    private readonly parts: Json[],
  ) {}

  /** The schema of the part at a JSON Pointer. With no text, it says nothing. */
  static read(text: string | null, pointer = ""): Schema {
    const root = text === null ? undefined : readJson(text);
    const whole = new Schema(root, applied(root, [root]));
    // A pointer does not say whether its "0" is an index or a key.
    const step = (schema: Schema, token: string) =>
      /^\d+$/.test(token) && schema.at(Number(token)).parts.length > 0 ? schema.at(Number(token)) : schema.at(token);
    return tokensOf(pointer).reduce(step, whole);
  }

  /** The schema of an object's member, or of an array's item. */
  at(key: string | number): Schema {
    if (this.parts.length === 0) return this;
    const known = this.children.get(key);
    if (known) return known;
    const own = this.parts.map((part) => (typeof key === "string" ? memberSchema(part, key) : itemSchema(part, key)));
    const child = new Schema(this.root, applied(this.root, own));
    this.children.set(key, child);
    return child;
  }

  /** The `contentMediaType` without its parameters. Undefined if there is none, or if alternatives disagree. */
  get mediaType(): string | undefined {
    // With an encoding, the media type is that of the decoded bytes and not of the string.
    if (this.parts.some((part) => memberOf(part, "contentEncoding"))) return "application/octet-stream";
    const named = this.parts.flatMap((part) => stringOf(memberOf(part, "contentMediaType")) ?? []);
    const types = new Set(named.map((type) => type.replace(/;.*/s, "").trim().toLowerCase()));
    return types.size === 1 ? [...types][0] : undefined;
  }
}

function memberSchema(schema: Json, key: string): Json | undefined {
  const others = memberOf(schema, "patternProperties") ? undefined : memberOf(schema, "additionalProperties");
  return memberOf(memberOf(schema, "properties"), key) ?? others;
}

function itemSchema(schema: Json, index: number): Json | undefined {
  const items = memberOf(schema, "items");
  const tuple = memberOf(schema, "prefixItems") ?? items;
  return (tuple?.type === "array" ? tuple.items[index] : undefined) ?? items;
}

/** The schemas with those that they refer to or combine. */
function applied(root: Json | undefined, schemas: (Json | undefined)[]): Json[] {
  const found = new Set(schemas.filter((schema) => schema?.type === "object"));
  for (const schema of found) {
    const combined = ["allOf", "anyOf", "oneOf"].flatMap((name) => entriesOf(memberOf(schema, name)));
    for (const other of [referredTo(root, schema), ...combined.map(([, item]) => item)]) {
      if (other?.type === "object" && found.size < mostApplied) found.add(other);
    }
  }
  return [...found];
}

/** The target of a schema's `$ref`, if it is a local one such as `#/$defs/address`. */
export function referredTo(root: Json | undefined, schema: Json | undefined): Json | undefined {
  const reference = stringOf(memberOf(schema, "$ref"));
  if (reference !== "#" && !reference?.startsWith("#/")) return undefined;
  return tokensOf(reference.slice(1)).reduce(memberOf, root);
}

export function tokensOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function pointerTo(parent: string, key: string | number): string {
  return `${parent}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}
