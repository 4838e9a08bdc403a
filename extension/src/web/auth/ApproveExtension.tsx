import { useState } from "preact/hooks";
import type { Account } from "../../shared/model/rows";
import { useRequest } from "../../shared/ui/base";
import { Form } from "../forms/Form";
import { AuthPage, LinkPending } from "./AuthPage";
import { linkSecret } from "./secret";
import { callAsAccount } from "./server";

const ADVICE =
  "The request has been answered or has expired. Press Connect in the extension again.";

/** Approves an extension, which then collects its own token. */
export function ApproveExtension({ account }: { account: Account }) {
  const code = linkSecret();
  const [approvedCode, setApprovedCode] = useState<string>();
  const pairing = useRequest(
    () => callAsAccount<{ name: string }>("POST", "/pairings/preview", { code }),
    [code],
  );
  if (!pairing.data) return <LinkPending link={pairing} advice={ADVICE} />;

  async function approve() {
    await callAsAccount("POST", "/pairings/approve", { code });
    setApprovedCode(code);
  }

  if (approvedCode === code) {
    return (
      <AuthPage
        title="Connected"
        lead="You can close this tab. Press the Postil button in the toolbar to look a paper up."
        footer={<a href="/settings/devices">See or disconnect your devices</a>}
      >
        <a class="button" href="/">
          Open the web app
        </a>
      </AuthPage>
    );
  }
  return (
    <AuthPage
      title="Connect the extension"
      lead={`“${pairing.data.name}” asks to read and write your papers, notes and lists, as ${account.name}.`}
      footer={<a href="/">I did not ask for this</a>}
    >
      <p class="pairing-code">{code}</p>
      <p class="muted">
        Approve only if you have just pressed Connect in your own browser, and the extension shows
        this code.
      </p>
      <Form action="Approve" onSubmit={approve} />
    </AuthPage>
  );
}
