import type { SyncStatus } from "../../model/client";
import { Button } from "../base/Button";
import { count } from "../base/format";
import { useClient } from "../base/hooks";
import { Notice } from "../base/states";
import { downloadUnsent } from "./UnsentList";

/** Only then does signing out erase the device's copy. */
export function serverHasAll({ pending, unsent, connection }: SyncStatus): boolean {
  return pending + unsent === 0 && connection === "online";
}

/** What signing out will do to the work on this device. */
export function SignOutWarning({ status }: { status: SyncStatus }) {
  const client = useClient();
  if (serverHasAll(status)) {
    return (
      <p>
        All that you saved is on the server, and this browser’s copy will be removed. Drafts stay
        here until you sign in again.
      </p>
    );
  }
  const waiting = status.pending + status.unsent;
  return (
    <>
      <Notice tone="warning">
        {waiting
          ? `${count(waiting, "change has", "changes have")} not reached the server.`
          : "Postil cannot check just now that the server has all your work."}
      </Notice>
      <p>
        Your work stays in this browser until you sign in here again, but it is lost if Postil’s
        data is cleared from it. Keep a copy to be safe.
      </p>
      <div>
        <Button icon="download" data-autofocus onClick={() => downloadUnsent(client)}>
          Export unsent work
        </Button>
      </div>
    </>
  );
}
