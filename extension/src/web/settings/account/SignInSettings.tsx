import { toast, useClient, useRequest } from "../../../shared/ui/base";
import { useServerInfo } from "../../auth/server";
import { PasswordField } from "../../forms/credentials";
import { Form } from "../../forms/Form";
import { href } from "../../router";
import { Section } from "../Section";

/** The ways in which this account can sign in. */
export function SignInSettings({ name }: { name: string }) {
  const client = useClient();
  const server = useServerInfo().data;
  const load = () => client.request<{ password: boolean; provider: boolean }>("GET", "/me/sign-in");
  const { data: methods, reload } = useRequest(load, []);
  if (!server || !methods) return null;
  const { oidc } = server;
  const hasPassword = server.passwords && methods.password;
  const disconnect = () => client.request("DELETE", "/me/identity").then(reload);

  return (
    <>
      {oidc && !methods.provider && (
        <Section
          title="Single sign-on"
          lead={`Connect your identity at ${oidc.label} to this account, and you can sign in with it.`}
          actions={
            <a class="button" href={href(oidc.url, { next: "/settings" })}>
              Continue with {oidc.label}
            </a>
          }
        />
      )}
      {oidc && methods.provider && (
        <Section
          title="Single sign-on"
          lead={`You sign in with ${oidc.label}.${hasPassword ? " Disconnecting it signs your other browsers out." : ""}`}
          actions={
            hasPassword && <Form action="Disconnect" variant="plain" onSubmit={disconnect} />
          }
        />
      )}
      {hasPassword && <ChangePassword name={name} />}
    </>
  );
}

function ChangePassword({ name }: { name: string }) {
  const client = useClient();

  async function change(values: Record<string, string>, form: HTMLFormElement) {
    await client.request("POST", "/me/password", values);
    form.reset();
    toast("Password changed");
  }

  return (
    <Section
      title="Password"
      lead="Changing it signs your other devices out, and ends your API tokens, calendar feeds, live bibliographies and password links. It also pauses your e-mails."
    >
      <div class="setting-form">
        <Form action="Change password" variant="plain" onSubmit={change}>
          {/* It tells a password manager which entry to update. */}
          <input hidden readOnly autocomplete="username" value={name} />
          <PasswordField label="Current password" name="current_password" />
          <PasswordField label="New password" isNew />
          <label class="setting-switch">
            <input type="checkbox" name="keep_tokens" value="true" />
            Keep my extensions, API tokens, calendar feeds, live bibliographies and e-mails working
          </label>
        </Form>
      </div>
    </Section>
  );
}
