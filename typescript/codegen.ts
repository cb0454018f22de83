import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: "../graph/*.graphqls",
  documents: "src/**/*.graphql",
  generates: {
    "src/generated.ts": {
      // The first plugin writes only the inputs and enums that the operations use.
      plugins: ["typescript-operations", "typed-document-node"],
      config: {
        scalars: { DateTime: "string", JSON: "unknown", ID: "string" },
        strictScalars: true,
        documentMode: "string",
        inlineFragmentTypes: "combine",
        useTypeImports: true,
      },
    },
  },
} satisfies CodegenConfig;
