import { entriesOf, memberOf, readJson, stringOf, type Json } from "../content/json";
import { referredTo } from "../content/schema";

/**
 * How to ask for a value that a JSON Schema describes. What a form cannot express is asked for as JSON.
 * A shape only guides: the server checks the value against the whole schema.
 */
export type Shape = { title?: string; description?: string; initial?: Json; nullable?: boolean } & (
  | { kind: "object"; properties: Property[] }
  | { kind: "list"; item: Shape }
  | { kind: "choice"; choices: Json[] }
  | { kind: "text"; oneLine: boolean }
  | { kind: "number" | "json" }
);

export interface Property {
  name: string;
  required: boolean;
  shape: Shape;
}

/** Schemas can refer to themselves, so a form has a bounded depth and number of fields. */
const deepest = 5;
const mostFields = 300;

const yesOrNo: Json[] = [
  { type: "boolean", raw: "true" },
  { type: "boolean", raw: "false" },
];

/** With no schema, the shape is free text. */
export function shapeOf(schemaText: string | null): Shape {
  const root = schemaText === null ? undefined : readJson(schemaText);
  if (!root) return { kind: "text", oneLine: false };
  let fields = 0;

  const visit = (own: Json | undefined, depth: number): Shape => {
    const referred = referredTo(root, own);
    const other = alternativeToNull(own) ?? alternativeToNull(referred);
    const sources = [own, referred, other, referredTo(root, other)];
    const keyword = (name: string) => sources.map((source) => memberOf(source, name)).find(Boolean);
    const listed = (name: string) => entriesOf(keyword(name)).map(([, item]) => item);
    const about = {
      title: stringOf(keyword("title")),
      description: stringOf(keyword("description")),
      initial: keyword("default") ?? keyword("const"),
      nullable:
        other !== undefined ||
        (keyword("enum") ? listed("enum").some(isNull) : listed("type").map(stringOf).includes("null")),
    };
    const beyondForms = ["allOf", "if", "prefixItems", ...(other ? [] : ["oneOf", "anyOf"])];
    const asJson: Shape = { ...about, nullable: false, kind: "json" };
    if (depth > deepest || ++fields > mostFields || beyondForms.some(keyword)) return asJson;

    const constant = keyword("const");
    if (constant) return { ...about, kind: "choice", choices: [constant] };
    if (keyword("enum"))
      return { ...about, kind: "choice", choices: listed("enum").filter((choice) => !isNull(choice)) };

    const types = [keyword("type"), ...listed("type")].map(stringOf).filter((type) => type && type !== "null");
    switch (types.length > 1 ? undefined : (types[0] ?? (keyword("properties") && "object"))) {
      case "string":
        return { ...about, kind: "text", oneLine: keyword("format") !== undefined || keyword("pattern") !== undefined };
      case "number":
      case "integer":
        return { ...about, kind: "number" };
      case "boolean":
        return { ...about, kind: "choice", choices: yesOrNo };
      case "array":
        return { ...about, kind: "list", item: visit(keyword("items"), depth + 1) };
      case "object": {
        const required = listed("required").flatMap((name) => stringOf(name) ?? []);
        const names = new Set([...entriesOf(keyword("properties")).map(([name]) => name), ...required]);
        const properties = [...names].map((name) => ({
          name,
          required: required.includes(name),
          shape: visit(memberOf(keyword("properties"), name), depth + 1),
        }));
        return properties.length > 0 ? { ...about, kind: "object", properties } : asJson;
      }
      default:
        return asJson;
    }
  };
  return visit(root, 0);
}

function isNull(value: Json): boolean {
  return value.type === "null";
}

/** For a schema that is a choice between null and one other schema, that other schema. */
function alternativeToNull(schema: Json | undefined): Json | undefined {
  const choices = entriesOf(memberOf(schema, "anyOf") ?? memberOf(schema, "oneOf")).map(([, choice]) => choice);
  const others = choices.filter((choice) => stringOf(memberOf(choice, "type")) !== "null");
  return choices.length === 2 && others.length === 1 ? others[0] : undefined;
}
