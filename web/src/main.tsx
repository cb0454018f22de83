import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { createAppRouter } from "./app/routes";
import { Session } from "./session/session";
import "./styles/index.css";

const session = new Session();
const root = document.getElementById("root");

// The session goes first, so that a secret in the address is gone before the router reads it.
void session.start().then(() => {
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App session={session} router={createAppRouter()} />
    </StrictMode>,
  );
});
