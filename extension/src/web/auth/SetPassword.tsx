import type { Account } from "../../shared/model/rows";
import { useRequest } from "../../shared/ui/base";
import { NameField, PasswordField } from "../forms/credentials";
import { Form } from "../forms/Form";
import { AuthPage, LinkPending } from "./AuthPage";
import type { OnSignedIn } from "./SignIn";
import { linkSecret } from "./secret";
import { callServer } from "./server";

type LinkPreview = { kind: "setup"; name: null } | { kind: "password"; name: string };

const ADVICE = "It has been used or has expired. Sign in, or ask your admin for a new link.";

/** Where a one-time link leads: to make the first admin, or to set an account's password. */
export function SetPassword({ onSignedIn }: { onSignedIn: OnSignedIn }) {
  const token = linkSecret();
  const link = useRequest(
    () => callServer<LinkPreview>("POST", "/links/preview", { token }),
    [token],
  );
  if (!link.data) return <LinkPending link={link} advice={ADVICE} />;

  async function redeem(values: { name?: string; password: string }) {
    const body = { token, ...values };
    const { account } = await callServer<{ account: Account }>("POST", "/links/redeem", body);
    onSignedIn(account, "/");
  }

  if (link.data.kind === "setup") {
    return (
      <AuthPage
        title="Welcome to Postil"
        lead="Make the first account. It is this server's admin: it imports papers for everyone, and looks after the other accounts."
      >
        <Form<"name" | "password"> action="Create account" onSubmit={redeem}>
          <NameField hint="You sign in with it, and teammates see it." />
          <PasswordField isNew />
        </Form>
      </AuthPage>
    );
  }
  return (
    <AuthPage title="Choose a password" lead="This link works once.">
      <Form<"password"> action="Set password" onSubmit={({ password }) => redeem({ password })}>
        <NameField fixed={link.data.name} />
        <PasswordField isNew />
      </Form>
    </AuthPage>
  );
}
