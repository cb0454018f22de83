import { defineConfig } from "vite";
import { buildTour } from "./tour/build.ts";

export default defineConfig({
  base: "/graphiql/",
  logLevel: "warn",
  define: { TOUR: JSON.stringify(buildTour()) },
  build: {
    outDir: "../internal/ui/dist/graphiql",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // "use client" in GraphiQL's dependencies means nothing in a page.
      onLog: (level, log, handle) => {
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") handle(level, log);
      },
    },
  },
});
