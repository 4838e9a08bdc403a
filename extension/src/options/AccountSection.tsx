import { useLayoutEffect, useState } from "preact/hooks";
import { ask } from "../platform/ask";
import { Connect } from "../shell/Connect";
import { Banner } from "../shell/frame";
import { useSetup } from "../shell/mount";
import type { Account } from "../store/rows";
import { Button } from "../ui/base/Button";
import { ConfirmDialog, Dialog } from "../ui/base/Dialog";
import { count } from "../ui/base/format";
import { useClient, useQuery } from "../ui/base/hooks";
import { Notice } from "../ui/base/states";
import { toastError } from "../ui/base/toast";
import { SyncIndicator } from "../ui/paper/SyncIndicator";
import { downloadUnsent } from "../ui/paper/UnsentList";

export function AccountSection({ server, account }: { server: string; account: Account }) {
  const [dialog, setDialog] = useState<"address" | "sign out" | null>(null);
  const close = () => setDialog(null);
  const pairing = useSetup().pairing !== null;
  useLayoutEffect(() => {
    if (!pairing) close();
  }, [pairing]);

  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">Connected as {account.name}</h2>
        <SyncIndicator />
      </div>
      <a href={server} target="_blank" rel="noreferrer">
        {server}
      </a>
      <Banner />
      <div class="row">
        <Button onClick={() => setDialog("address")}>Change address</Button>
        <Button icon="sign-out" onClick={() => setDialog("sign out")}>
          Sign out
        </Button>
      </div>
      {dialog === "address" && (
        <Dialog title="Change the server’s address" onClose={close}>
          <p class="muted">
            You approve this browser again at the new address. Anything unsent is kept, and is sent
            only to the account {account.name}.
          </p>
          <Connect />
        </Dialog>
      )}
      {dialog === "sign out" && <SignOut name={account.name} onClose={close} />}
    </section>
  );
}

function SignOut({ name, onClose }: { name: string; onClose(): void }) {
  const client = useClient();
  const status = useQuery("status");
  if (!status) return null;
  const unsent = status.pending + status.unsent;
  return (
    <ConfirmDialog
      title="Sign out of this browser?"
      action="Sign out"
      danger={unsent > 0}
      onConfirm={() => ask("signOut", null).catch(toastError)}
      onClose={onClose}
    >
      {unsent ? (
        <>
          <Notice tone="warning">
            Your server does not have {count(unsent, "change")} yet. Unsent work stays in this
            browser, and is sent when you next connect as {name}.
          </Notice>
          <Button icon="download" onClick={() => downloadUnsent(client)}>
            Export unsent work
          </Button>
        </>
      ) : (
        <p>
          Everything that you saved is on your server. This browser’s copy, with any drafts, is
          erased.
        </p>
      )}
    </ConfirmDialog>
  );
}
