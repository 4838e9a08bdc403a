import "./paper.css";
import { useState } from "preact/hooks";
import type { SyncStatus } from "../../store/client";
import { Button } from "../base/Button";
import { Dialog } from "../base/Dialog";
import { classes, count, formatNumber } from "../base/format";
import { useClient, useDebounced, useQuery } from "../base/hooks";
import type { IconName } from "../base/Icon";
import { UnsentList } from "./UnsentList";

/** A change that is sent sooner than this never shows as pending. */
const PATIENCE_MS = 600;

function describe(status: SyncStatus, waiting: boolean): { icon: IconName; text: string } {
  const { connection, pending, unsent, progress, problem } = status;
  if (unsent) return { icon: "alert", text: `${formatNumber(unsent)} not sent` };
  if (connection === "connecting") return { icon: "sync", text: "Connecting" };
  if (connection !== "online") {
    const idle = connection === "signed_out" ? "Signed out" : "Offline";
    return { icon: "offline", text: pending ? `${formatNumber(pending)} pending` : idle };
  }
  if (progress) {
    return {
      icon: "sync",
      text: `${formatNumber(progress.done)} of ${formatNumber(progress.total)}`,
    };
  }
  if (!pending && problem) return { icon: "alert", text: "Problem" };
  if (!pending) return { icon: "check", text: "Synced" };
  return { icon: "sync", text: waiting ? `${formatNumber(pending)} pending` : "Saving" };
}

export function SyncIndicator() {
  const client = useClient();
  const status = useQuery("status");
  const waiting = useDebounced(Boolean(status?.pending), PATIENCE_MS);
  const [reviewing, setReviewing] = useState(false);
  if (!status) return null;
  const { icon, text } = describe(status, waiting);
  const kept = status.pending ? `${count(status.pending, "change")} saved on this device. ` : "";
  return (
    <>
      <Button
        variant="quiet"
        compact
        icon={icon}
        class={classes("sync-indicator", status.unsent > 0 && "danger")}
        title={status.unsent ? "Show what the server refused" : `${kept}Click to sync now.`}
        onClick={() => (status.unsent ? setReviewing(true) : client.sync())}
      >
        {text}
      </Button>
      {reviewing && (
        <Dialog title="Not sent" wide onClose={() => setReviewing(false)}>
          <UnsentList />
        </Dialog>
      )}
    </>
  );
}
