import { Activity, Inbox, ScrollText, Users, Webhook, WifiOff, Workflow } from "lucide-react";
import { useEffect, useLayoutEffect, useRef } from "react";
import { Link, NavLink, Outlet, useLocation, useNavigation } from "react-router";
import { InboxChangedDocument } from "../api/generated";
import { useChanges, useConnection } from "../api/hooks";
import { Text } from "../content/Text";
import { DialogHost } from "../ui/dialogs";
import { rememberFilters } from "../ui/lastFilters";
import { Logo } from "../ui/Logo";
import { Avatar } from "../ui/Member";
import { useSubject } from "../ui/useSubject";
import { useViewer } from "./viewer";

/** The frame around every page: navigation, and the state of the connection. */
export function Shell() {
  const { member, space, inbox, can } = useViewer();
  const live = useSubject(useConnection().live);
  // It also reports a change to the member's own access or groups. Its first event after a reconnection
  // is what makes every page catch up.
  useChanges(InboxChangedDocument, {});

  const { pathname, search } = useLocation();
  useEffect(() => rememberFilters(pathname, search), [pathname, search]);

  // Another page of a list starts at the top, as another path does.
  const place = `${pathname} ${new URLSearchParams(search).get("after") ?? ""}`;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place);
  useLayoutEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    scrollTo(0, 0);
    // A search resets the page while it is being typed, and keeps the focus.
    if (!(document.activeElement instanceof HTMLInputElement)) main.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <div className="shell">
      <header className="sidebar">
        <button className="button skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <div className="brand">
          <Logo />
          <div>
            <strong>Quorate</strong>
            <span className="muted small">
              <Text>{space.name}</Text>
            </span>
          </div>
        </div>
        <nav aria-label="Main">
          <Link to="/inbox" aria-current={/^\/(inbox|decided)/.test(pathname) ? "page" : undefined}>
            <Inbox />
            Inbox
            {inbox.totalCount > 0 && (
              <span className="count">
                {inbox.totalCount}
                <span className="visually-hidden"> waiting</span>
              </span>
            )}
          </Link>
          <NavLink to="/runs">
            <Activity />
            Runs
          </NavLink>
          <NavLink to="/workflows">
            <Workflow />
            Workflows
          </NavLink>
          <NavLink to="/members">
            <Users />
            Members
          </NavLink>
          {/* A phone's bar has no room for it, and Account leads there. */}
          {can("ADMIN") && (
            <NavLink to="/webhooks" className="wide-only">
              <Webhook />
              Webhooks
            </NavLink>
          )}
          {can("ADMIN") && (
            <NavLink to="/audit">
              <ScrollText />
              Audit
            </NavLink>
          )}
          <NavLink to="/account" className="account" aria-label={`Account: ${member.name}`}>
            <Avatar member={member} />
            <span className="wide-only truncate">
              <Text>{member.name}</Text>
            </span>
            <span className="narrow-only">Account</span>
          </NavLink>
        </nav>
      </header>
      <main ref={main} tabIndex={-1} aria-busy={useNavigation().state === "loading"}>
        <div role="status" className="connection">
          {!live && (
            <p>
              <WifiOff /> Live updates are interrupted. Reconnecting…
            </p>
          )}
        </div>
        <DialogHost>
          <Outlet />
        </DialogHost>
      </main>
    </div>
  );
}
