import { useState } from "preact/hooks";
import type { Account, Role } from "../../shared/model/rows";
import { useRequest } from "../../shared/ui/base";
import { NameField, PasswordField } from "../forms/credentials";
import { Form } from "../forms/Form";
import { ROLES } from "../settings/team/roles";
import { AuthPage, LinkPending } from "./AuthPage";
import { type OnSignedIn, SignIn, SignInMethods } from "./SignIn";
import { linkSecret } from "./secret";
import { callAsAccount, callServer, useServerInfo } from "./server";

interface InvitationPreview {
  team: { id: string; name: string };
  role: Role;
  invited_by: string;
  member: boolean;
}

const ADVICE = "The invitation has expired or was revoked. Ask the team's owner for a new one.";

export function Join({ account, onSignedIn }: { account: Account | null; onSignedIn: OnSignedIn }) {
  const token = linkSecret();
  const server = useServerInfo().data;
  const [signingIn, setSigningIn] = useState(false);
  const invitation = useRequest(
    () => callServer<InvitationPreview>("POST", "/invitations/preview", { token }),
    [token, account?.id],
  );
  if (!invitation.data) return <LinkPending link={invitation} advice={ADVICE} />;

  const { team, role, invited_by, member } = invitation.data;
  const title = `Join ${team.name}`;
  const lead = `${invited_by} invites you as ${ROLES[role].phrase}. ${ROLES[role].rights}`;

  async function accept(credentials: { name?: string; password?: string }) {
    const body = { token, ...credentials };
    const joined = await callAsAccount<{ account: Account }>("POST", "/invitations/accept", body);
    onSignedIn(joined.account, `/teams/${team.id}`);
  }

  if (member) {
    return (
      <AuthPage title={`You are in ${team.name}`} lead="There is nothing more to do.">
        <a class="button primary" href={`/teams/${team.id}`}>
          Open the team
        </a>
      </AuthPage>
    );
  }
  if (account) {
    return (
      <AuthPage title={title} lead={lead} footer={`You are signed in as ${account.name}.`}>
        <p class="muted">
          Your private notes stay private. The team sees your reading status for the papers on its
          lists, unless you switch that off.
        </p>
        <Form action="Join team" onSubmit={accept} />
      </AuthPage>
    );
  }

  const otherWay = (
    <button type="button" class="link-button" onClick={() => setSigningIn(!signingIn)}>
      {signingIn ? "I need an account" : "I already have an account"}
    </button>
  );
  if (signingIn) {
    return (
      <SignIn lead={`Then you can join ${team.name}.`} footer={otherWay} {...{ onSignedIn }} />
    );
  }
  return (
    <AuthPage title={title} lead={lead} footer={otherWay}>
      <SignInMethods server={server}>
        <Form<"name" | "password"> action="Create account and join" onSubmit={accept}>
          <NameField hint="You sign in with it, and teammates see it." />
          <PasswordField isNew />
        </Form>
      </SignInMethods>
    </AuthPage>
  );
}
