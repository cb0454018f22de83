/** A graphql-codegen plugin that lists the schema's mutations by name. */
export function plugin(schema) {
  const names = Object.keys(schema.getMutationType().getFields()).sort();
  return `export const mutationNames = ${JSON.stringify(names)};`;
}
