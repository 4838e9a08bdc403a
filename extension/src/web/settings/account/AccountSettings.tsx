import { useState } from "preact/hooks";
import { Button, Icon, useQuery } from "../../../shared/ui/base";
import { CopyField } from "../../forms/CopyField";
import { Section } from "../Section";
import { SignOutDialog } from "../SignOutDialog";
import { SignInSettings } from "./SignInSettings";

export function AccountSettings() {
  const account = useQuery("account");
  const [signingOut, setSigningOut] = useState(false);
  if (!account) return null;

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
      <SignInSettings name={account.name} />
      <Section
        title="Take everything with you"
        lead="One file with your saved papers, notes, highlights and lists. Any Postil server can import it."
        actions={
          <>
            <a class="button" href="/api/v1/account/export" download>
              <Icon name="download" />
              Export account
            </a>
            <a class="button" href="/api/v1/account/export?files=true" download>
              <Icon name="download" />
              Export with PDFs
            </a>
          </>
        }
      />
      <Section
        title="A notes folder"
        lead={
          <>
            With Postil installed on your computer, this command keeps a folder of Markdown pages
            current, for Obsidian or any editor. It asks for an{" "}
            <a href="/settings/devices">API token</a>.
          </>
        }
      >
        <CopyField
          label="Command for a notes folder"
          value={`postil export --markdown Papers --server ${location.origin} --watch`}
        />
      </Section>
      {signingOut && <SignOutDialog onClose={() => setSigningOut(false)} />}
    </>
  );
}
