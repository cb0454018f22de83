import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { createRoot } from "react-dom/client";
import { LivePanel } from "./LivePanel.tsx";
import { signInFromLink } from "./memory.ts";
import { storage } from "./storage.ts";
import "./style.css";
import { tour } from "./tour.ts";
import { fetcher } from "./transport.ts";

signInFromLink();
addEventListener("hashchange", signInFromLink);

createRoot(document.getElementById("root") as HTMLElement).render(
  <GraphiQL fetcher={fetcher} defaultTabs={tour} storage={storage} shouldPersistHeaders defaultEditorToolsVisibility="variables">
    <GraphiQL.Logo>Quorate</GraphiQL.Logo>
    <GraphiQL.Footer>
      <LivePanel />
    </GraphiQL.Footer>
  </GraphiQL>,
);
