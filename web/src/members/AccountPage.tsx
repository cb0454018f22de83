import { LogOut } from "lucide-react";
import { Link } from "react-router";
import { useShortcutsPreference, useTheme } from "../app/preferences";
import { useViewer } from "../app/viewer";
import { MailChoices } from "../notifications/MailChoices";
import { Card } from "../ui/Card";
import { PageHeader } from "../ui/PageHeader";
import { Segmented } from "../ui/Segmented";
import { label } from "../ui/words";
import { Away } from "./Away";
import { Tokens } from "./Tokens";

export function AccountPage() {
  const { member, space, can, signOut } = useViewer();
  const [theme, setTheme] = useTheme();
  const [shortcuts, setShortcuts] = useShortcutsPreference();
  const leave = (
    <button className="button" onClick={signOut}>
      <LogOut /> Sign out
    </button>
  );

  return (
    <div className="page narrow stack">
      <PageHeader title={member.name} actions={leave}>
        <span>
          {label(member.access)} in {space.name}
        </span>
        <Link to={`/members/${member.id}`}>Profile</Link>
        {can("ADMIN") && (
          <Link className="narrow-only" to="/webhooks">
            Webhooks
          </Link>
        )}
        <a href="/graphiql">Explore the API</a>
      </PageHeader>
      {member.__typename === "User" && <Away member={member} />}
      {member.__typename === "User" && <MailChoices />}
      <Card title="This browser" flush>
        <ul className="rows">
          <li className="row between">
            <strong>Theme</strong>
            <Segmented
              label="Theme"
              options={[
                ["system", "System"],
                ["light", "Light"],
                ["dark", "Dark"],
              ]}
              value={theme}
              onChange={setTheme}
            />
          </li>
          <li className="row between">
            <div>
              <strong>Single-key shortcuts in the inbox</strong>
              <p className="muted small">
                <kbd>j</kbd> next, <kbd>k</kbd> previous, <kbd>a</kbd> approve, <kbd>c</kbd> request changes,{" "}
                <kbd>r</kbd> reject, <kbd>h</kbd> hand over
              </p>
            </div>
            <Segmented
              label="Shortcuts"
              options={[
                ["on", "On"],
                ["off", "Off"],
              ]}
              value={shortcuts}
              onChange={setShortcuts}
            />
          </li>
        </ul>
      </Card>
      <Tokens member={member} />
    </div>
  );
}
