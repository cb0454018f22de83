import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { createRoot } from "react-dom/client";
import { LivePanel } from "./LivePanel.tsx";
import { signInFromLink } from "./memory.ts";
import "./style.css";
import { tour } from "./tour.ts";
import { fetcher } from "./transport.ts";

signInFromLink();
addEventListener("hashchange", signInFromLink);

// Tabs and their headers last as long as the browser tab: no secret outlives it, and a new one opens on the tour.
createRoot(document.getElementById("root") as HTMLElement).render(
  <GraphiQL fetcher={fetcher} defaultTabs={tour} storage={sessionStorage} shouldPersistHeaders defaultEditorToolsVisibility="variables">
    <GraphiQL.Logo>Quorate</GraphiQL.Logo>
    <GraphiQL.Footer>
      <LivePanel />
    </GraphiQL.Footer>
  </GraphiQL>,
);
