import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: "../graph/*.graphqls",
  documents: "src/**/*.graphql",
  generates: {
    "src/api/generated.ts": {
      plugins: [
        "typescript",
        "typescript-operations",
        "typed-document-node",
        "fragment-matcher",
        "./codegen-mutations.js",
      ],
      config: {
        scalars: { DateTime: "string", JSON: { input: "./rawJson#RawJson", output: "unknown" } },
        strictScalars: true,
        enumsAsTypes: true,
        onlyOperationTypes: true,
        disableDescriptions: true,
        useTypeImports: true,
        avoidOptionals: { field: true },
        nonOptionalTypename: true,
        skipTypeNameForRoot: true,
      },
    },
  },
} satisfies CodegenConfig;
