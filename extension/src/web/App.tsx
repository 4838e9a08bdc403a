import { useEffect } from "preact/hooks";
import { ClientContext, ErrorState, Loading, Toasts } from "../shared/ui/base";
import { AuthRoutes, isAuthPath } from "./auth";
import { PublicListPage } from "./lists/PublicListPage";
import { match, navigate, place } from "./router";
import { resumeSession, session, startSession } from "./session";
import { Shell } from "./shell/Shell";

export function App() {
  const [publicToken] = match("/shared/:token", place.value.path) ?? [];
  return (
    <>
      {publicToken ? <PublicListPage token={publicToken} /> : <AccountGate />}
      <Toasts />
    </>
  );
}

function AccountGate() {
  useEffect(() => void resumeSession(), []);
  const { path } = place.value;
  const now = session.value;
  if (now.state === "starting") return <Loading />;
  if (now.state === "failed") {
    return (
      <main>
        <ErrorState error={now.error} onRetry={resumeSession} />
      </main>
    );
  }
  if (now.state === "signed_out" || isAuthPath(path)) {
    return (
      <AuthRoutes
        path={path}
        account={now.state === "open" ? now.account : null}
        onSignedIn={async (account, destination) => {
          await startSession(account);
          if (destination) navigate(destination, { replace: true });
        }}
      />
    );
  }
  return (
    <ClientContext.Provider key={now.account.id} value={now.store}>
      <Shell />
    </ClientContext.Provider>
  );
}
