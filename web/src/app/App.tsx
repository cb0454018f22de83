import { ApolloProvider } from "@apollo/client/react";
import { useEffect, useState } from "react";
import type { DataRouter } from "react-router";
import { RouterProvider } from "react-router/dom";
import { Connection } from "../api/connection";
import { ViewerDocument } from "../api/generated";
import { ConnectionContext, useLiveQuery } from "../api/hooks";
import { Text } from "../content/Text";
import type { Session } from "../session/session";
import { SignInPage } from "../session/SignInPage";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/states";
import { Toasts } from "../ui/Toasts";
import { useSubject } from "../ui/useSubject";
import { useTheme } from "./preferences";
import { ViewerContext } from "./viewer";

interface Props {
  session: Session;
  router: DataRouter;
}

export function App({ session, router }: Props) {
  const { signIn, problem } = useSubject(session.state);
  const [theme] = useTheme();
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  if (signIn === null) return <SignInPage session={session} problem={problem} />;
  // Each sign-in gets a cache of its own.
  return <Connected key={signIn} session={session} router={router} />;
}

function Connected(props: Props) {
  const [connection] = useState(() => new Connection(props.session));
  return (
    <ConnectionContext value={connection}>
      <ApolloProvider client={connection.client}>
        <SignedIn {...props} />
      </ApolloProvider>
    </ConnectionContext>
  );
}

function SignedIn({ session, router }: Props) {
  const { data, error } = useLiveQuery(ViewerDocument, {});
  const { problem } = useSubject(session.state);
  if (!data) {
    return (
      <main className="sign-in">
        <Pending error={error} />
      </main>
    );
  }
  const signOut = () => {
    sessionStorage.clear(); // Unsent drafts.
    session.signOut();
  };
  const dismiss = (
    <button className="button" onClick={() => session.report()}>
      Dismiss
    </button>
  );
  return (
    <ViewerContext value={{ ...data.viewer, signOut }}>
      {problem && (
        <aside className="floating" aria-label="Sign-in">
          <Notice tone="warn" action={dismiss}>
            {problem} You are still signed in as <Text>{data.viewer.member.name}</Text>.
          </Notice>
        </aside>
      )}
      <Toasts>
        <RouterProvider router={router} />
      </Toasts>
    </ViewerContext>
  );
}
