import { useState } from "preact/hooks";
import { Button, Icon, toast, useClient, useQuery } from "../../../shared/ui/base";
import { useServerInfo } from "../../auth/server";
import { PasswordField } from "../../forms/credentials";
import { Form } from "../../forms/Form";
import { href } from "../../router";
import { Section } from "../Section";
import { SignOutDialog } from "../SignOutDialog";

export function AccountSettings() {
  const client = useClient();
  const account = useQuery("account");
  const server = useServerInfo().data;
  const [signingOut, setSigningOut] = useState(false);
  if (!account) return null;

  async function changePassword(values: Record<string, string>, form: HTMLFormElement) {
    await client.request("POST", "/me/password", values);
    form.reset();
    toast("Password changed");
  }

  return (
    <>
      <Section
        title={account.name}
        lead={account.admin ? "You are an admin of this server." : "You are signed in."}
        actions={
          <Button icon="sign-out" onClick={() => setSigningOut(true)}>
            Sign out
          </Button>
        }
      />
      {server?.oidc && (
        <Section
          title="Single sign-on"
          lead={`Tie your ${server.oidc.label} identity to this account, and you can sign in with it.`}
          actions={
            <a class="button" href={href(server.oidc.url, { next: "/settings" })}>
              Continue with {server.oidc.label}
            </a>
          }
        />
      )}
      {server?.passwords !== false && (
        <Section
          title="Password"
          lead="Changing it signs your other devices out, and ends your API tokens, calendar feeds and password links."
        >
          <div class="setting-form">
            <Form action="Change password" variant="plain" onSubmit={changePassword}>
              {/* It tells a password manager which entry to update. */}
              <input hidden readOnly autocomplete="username" value={account.name} />
              <PasswordField label="Current password" name="current_password" />
              <PasswordField label="New password" isNew />
              <label class="setting-switch">
                <input type="checkbox" name="keep_tokens" value="true" />
                Keep my extensions, API tokens and calendar feeds working
              </label>
            </Form>
          </div>
        </Section>
      )}
      <Section
        title="Take everything with you"
        lead="One file with your saved papers, notes, highlights and lists. Any Postil server can import it."
        actions={
          <a class="button" href="/api/v1/account/export" download>
            <Icon name="download" />
            Export account
          </a>
        }
      />
      {signingOut && <SignOutDialog onClose={() => setSigningOut(false)} />}
    </>
  );
}
