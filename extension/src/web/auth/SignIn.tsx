import type { ComponentChildren } from "preact";
import type { Account } from "../../shared/model/rows";
import { classes, Notice } from "../../shared/ui/base";
import { NameField, PasswordField } from "../forms/credentials";
import { Form } from "../forms/Form";
import { href, place } from "../router";
import { AuthPage } from "./AuthPage";
import { keepSecret } from "./secret";
import { callServer, type ServerInfo, useServerInfo } from "./server";

export type OnSignedIn = (account: Account, destination?: string) => void;

interface SignInProps {
  onSignedIn(account: Account): void;
  lead?: ComponentChildren;
  footer?: ComponentChildren;
}

/** By code, so that a crafted link cannot put its own words on the page. */
const PROVIDER_FAILURES = new Map([
  ["oidc_failed", "Signing in through your identity provider did not work. Try again."],
  ["oidc_refused", "Your identity provider, or this server, did not allow that sign-in."],
  ["disabled", "An admin has disabled this account."],
]);

export function SignIn({ onSignedIn, lead, footer }: SignInProps) {
  const server = useServerInfo().data;
  const failure = PROVIDER_FAILURES.get(place.value.query.get("error") ?? "");

  async function signIn(credentials: { name: string; password: string }) {
    onSignedIn((await callServer<{ account: Account }>("POST", "/session", credentials)).account);
  }

  return (
    <AuthPage
      title="Sign in"
      lead={lead}
      footer={footer ?? "No account, or locked out? Ask this server's admin."}
    >
      {server?.needs_setup && <NeedsSetup />}
      {failure && <Notice tone="error">{failure}</Notice>}
      <SignInMethods server={server}>
        <Form action="Sign in" onSubmit={signIn}>
          <NameField />
          <PasswordField />
        </Form>
      </SignInMethods>
    </AuthPage>
  );
}

/** A form with a password, OpenID Connect, or both, as the server allows. */
export function SignInMethods(props: {
  server: ServerInfo | undefined;
  children: ComponentChildren;
}) {
  const provider = props.server?.oidc;
  const passwords = props.server?.passwords !== false;
  const next = place.value.path === "/sign-in" ? "/" : location.pathname + location.search;
  return (
    <>
      {provider && (
        <a
          class={classes("button", !passwords && "primary")}
          href={href(provider.url, { next })}
          onClick={keepSecret}
        >
          Continue with {provider.label}
        </a>
      )}
      {provider && passwords && <p class="auth-or">or</p>}
      {passwords && props.children}
    </>
  );
}

function NeedsSetup() {
  return (
    <Notice tone="warning">
      <div class="stack">
        <p>
          <b>This server has no admin yet.</b> Open the one-time link that <code>postil serve</code>{" "}
          printed when it started, or get another by running this on the server:
        </p>
        <code>postil user add NAME --admin</code>
      </div>
    </Notice>
  );
}
