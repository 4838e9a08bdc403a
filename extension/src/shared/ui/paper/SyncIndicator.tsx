import "./paper.css";
import { useLayoutEffect, useState } from "preact/hooks";
import type { SyncStatus } from "../../model/client";
import { Button } from "../base/Button";
import { Dialog } from "../base/Dialog";
import { classes, count, formatNumber } from "../base/format";
import { useClient, useDebounced, useQuery } from "../base/hooks";
import type { IconName } from "../base/Icon";
import { ConflictList } from "./ConflictList";
import { UnsentList } from "./UnsentList";

/** A change that is sent sooner than this never shows as pending. */
const PATIENCE_MS = 600;

const CONCERNS = {
  unsent: "Show what the server refused",
  conflicts: "Show the notes that have two versions",
};

type Look = { icon: IconName; text: string };

function describe(status: SyncStatus, waiting: boolean): Look {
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
  const conflicted = useQuery("conflicted") ?? [];
  const waiting = useDebounced(Boolean(status?.pending), PATIENCE_MS);
  const [reviewing, setReviewing] = useState<"unsent" | "conflicts" | null>(null);
  useLayoutEffect(() => {
    if (reviewing === "conflicts" && conflicted.length === 0) setReviewing(null);
  }, [conflicted.length]);
  if (!status) return null;

  // With the server away, what is pending matters more, and the choice can wait.
  const asksForChoice = conflicted.length > 0 && status.connection === "online";
  const concern = status.unsent ? "unsent" : asksForChoice ? "conflicts" : null;
  const { icon, text }: Look =
    concern === "conflicts"
      ? { icon: "alert", text: count(conflicted.length, "conflict") }
      : describe(status, waiting);
  const kept = status.pending ? `${count(status.pending, "change")} saved on this device. ` : "";
  return (
    <>
      <Button
        variant="quiet"
        compact
        icon={icon}
        class={classes("sync-indicator", concern && "danger")}
        title={concern ? CONCERNS[concern] : `${kept}Click to sync now.`}
        onClick={() => (concern ? setReviewing(concern) : client.sync())}
      >
        {text}
      </Button>
      {reviewing && (
        <Dialog
          title={reviewing === "unsent" ? "Not sent" : "Choose a version"}
          wide
          onClose={() => setReviewing(null)}
        >
          {reviewing === "unsent" ? <UnsentList /> : <ConflictList notes={conflicted} />}
        </Dialog>
      )}
    </>
  );
}
