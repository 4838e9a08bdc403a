import "./zotero.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, count, Dialog, Icon, Notice, Time, useQuery } from "../../shared/ui/base";
import type { OpenList } from "../lists/useList";
import { Problems } from "../settings/import/Report";
import { useResource } from "../settings/useResource";
import { useOnReturn } from "../useOnReturn";
import { KeyForm } from "./KeyForm";
import type { LinkReply, ZoteroLink } from "./types";

const POLL_MS = { syncing: 1000, sending: 5000, idle: 60_000 };

/** When a linked list last synced, or why it cannot. */
export function LinkStatus({ open: { list, entries, editable, me } }: { open: OpenList }) {
  const path = `/lists/${list.id}/zotero`;
  // The server can count a new entry only once it has had it.
  const isSending = Boolean(useQuery("status")?.pending);
  const status = useResource<LinkReply>(path, [entries.length, isSending]);
  const [enteringKey, setEnteringKey] = useState(false);
  // A failed request must not take away the last answer, or a key that is being entered.
  const latest = useRef(status.data);
  latest.current = status.data ?? latest.current;
  const link = latest.current?.link;
  const sending = link && link.to_send > 0 && !link.read_only && !link.error;
  const delay = POLL_MS[link?.syncing ? "syncing" : sending ? "sending" : "idle"];
  const { reload, loading } = status;

  useOnReturn(reload);
  useEffect(() => {
    if (loading) return;
    const timer = setTimeout(reload, delay);
    return () => clearTimeout(timer);
  }, [reload, loading, delay]);

  if (status.error && !link) {
    return <p class="muted small">Linked to Zotero. The server cannot say how that stands.</p>;
  }
  if (!link) return null;
  const mine = link.account_id === me;
  const needsKey = link.error_code === "zotero_key" || link.read_only;
  const close = () => setEnteringKey(false);

  return (
    <section class="zotero-status" aria-label="Zotero">
      <div class="row muted small">
        <Icon name="sync" size={14} />
        <span class="grow">
          Zotero: <b>{link.collection_name}</b> in {link.library_name}
          {!mine && `, linked by ${link.account_name}`} · <Progress link={link} />
          {status.error && " · No newer word from the server"}
        </span>
        {mine && needsKey && (
          <Button compact onClick={() => setEnteringKey(true)}>
            Enter a new key
          </Button>
        )}
        {editable && (
          <Button
            variant="quiet"
            compact
            aria-busy={link.syncing}
            onClick={() => status.attempt("POST", `${path}/sync`)}
          >
            Sync now
          </Button>
        )}
      </div>
      {link.error && (
        <Notice tone="warning">
          Not syncing. {link.error}
          {needsKey && !mine && ` ${link.account_name} can enter a new one.`}
        </Notice>
      )}
      {link.read_only && link.to_send > 0 && !link.error && (
        <Notice tone="warning">
          Zotero does not let this key write to the library, so it lacks{" "}
          {count(link.to_send, "paper")} of this list.
        </Notice>
      )}
      <Problems
        summary={`${count(link.problems.length, "thing")} did not sync`}
        problems={link.problems}
        file="zotero.txt"
      />
      {enteringKey && (
        <Dialog title="New Zotero key" onClose={close}>
          <KeyForm
            onSaved={() => {
              close();
              reload();
            }}
            onCancel={close}
          />
        </Dialog>
      )}
    </section>
  );
}

function Progress({ link }: { link: ZoteroLink }) {
  const waiting = [
    link.to_read > 0 && `${count(link.to_read, "item")} to read`,
    link.to_send > 0 && !link.read_only && `${count(link.to_send, "paper")} to send`,
  ].filter(Boolean);
  return (
    <>
      {link.syncing && "Syncing…"}
      {!link.syncing && !link.synced_at && "Not synced yet"}
      {!link.syncing && link.synced_at && (
        <>
          Last synced <Time value={link.synced_at} />
        </>
      )}
      {waiting.length > 0 && ` · ${waiting.join(", ")}`}
    </>
  );
}
