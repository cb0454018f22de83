import { createRequire } from "node:module";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const server = process.env.QUORATE_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  plugins: [react()],
  // The Markdown parser runs in a worker, where this package's browser build would find no document.
  resolve: {
    alias: {
      "decode-named-character-reference": createRequire(import.meta.url).resolve("decode-named-character-reference"),
    },
  },
  build: {
    outDir: "../internal/ui/dist/console",
    emptyOutDir: true,
    // React changes less often than the console, so it is cached apart.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "react", test: /node_modules[\\/]react(-dom|-router)?[\\/]/ }] } },
    },
  },
  server: {
    proxy: {
      "/graphql": { target: server, ws: true },
      "/signin.json": { target: server },
      "/signin/token": { target: server },
    },
  },
});
