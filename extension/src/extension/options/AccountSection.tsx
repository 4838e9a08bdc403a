import { useLayoutEffect, useState } from "preact/hooks";
import type { SyncStatus } from "../../shared/model/client";
import type { Account } from "../../shared/model/rows";
import { Button } from "../../shared/ui/base/Button";
import { ConfirmDialog, Dialog } from "../../shared/ui/base/Dialog";
import { useQuery } from "../../shared/ui/base/hooks";
import { toastError } from "../../shared/ui/base/toast";
import { SignOutWarning, serverHasAll } from "../../shared/ui/paper/SignOutWarning";
import { SyncIndicator } from "../../shared/ui/paper/SyncIndicator";
import { callWorker } from "../platform/rpc";
import { Banner } from "../shell/banner-and-footer";
import { Connect } from "../shell/Connect";
import { useSetup } from "../shell/mount";

export function AccountSection({ server, account }: { server: string; account: Account }) {
  const [dialog, setDialog] = useState<"address" | "sign out" | null>(null);
  const close = () => setDialog(null);
  const status = useQuery("status");
  const standing = status?.connection === "signed_out" ? "Last connected" : "Connected";
  const pairing = useSetup().pairing !== null;
  useLayoutEffect(() => {
    if (!pairing) close();
  }, [pairing]);

  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">
          {standing} as {account.name}
        </h2>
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
      {dialog === "sign out" && status && <SignOut status={status} onClose={close} />}
    </section>
  );
}

function SignOut({ status, onClose }: { status: SyncStatus; onClose(): void }) {
  const safe = serverHasAll(status);
  return (
    <ConfirmDialog
      title="Sign out of this browser?"
      action={safe ? "Sign out" : "Sign out anyway"}
      danger={!safe}
      onConfirm={() => callWorker("signOut", null).catch(toastError)}
      onClose={onClose}
    >
      <SignOutWarning status={status} />
    </ConfirmDialog>
  );
}
