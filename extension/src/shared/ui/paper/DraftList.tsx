import { useState } from "preact/hooks";
import { claimPaper } from "../../model/changes";
import { claimOf } from "../../model/claims";
import { draftText, type StoredDraft } from "../../model/drafts";
import { newId } from "../../model/ids";
import type { Change } from "../../model/mutations";
import type { Paper } from "../../model/rows";
import { Button } from "../base/Button";
import { copyText } from "../base/copy-and-download";
import { Time } from "../base/dates";
import { useClient, useMutate, useQuery } from "../base/hooks";
import { Empty } from "../base/states";
import { toast, toastError } from "../base/toast";
import { withTyped } from "../notes/TagInput";
import { useWaitingDrafts } from "../notes/useDraft";
import { PaperTitle } from "./PaperTitle";

const KINDS: Record<string, [name: string, whenOrphaned?: string]> = {
  "note-new": ["A new note"],
  "note-edit": ["An edit to a note", "The note is deleted, or in a team that you have left."],
  "note-reply": ["A reply", "The note that it answers is no longer shared with you."],
  remark: ["A remark", "Its list is gone, or no longer has this paper."],
  description: ["A list’s description", "The list is gone."],
  paste: ["Papers to add to a list", "The list is gone."],
  record: ["Changes to a record"],
  nickname: ["A nickname"],
  tags: ["Tags"],
};

interface Links {
  hrefOf?(paper: Paper): string;
  hrefOfList?(id: string): string;
}

/** Every draft on this device, so that none is out of reach when its place has gone. */
export function DraftList(links: Links) {
  const drafts = useWaitingDrafts();
  if (drafts.length === 0) {
    return (
      <Empty icon="check" title="No drafts">
        What you type and do not save waits here.
      </Empty>
    );
  }
  return (
    <div class="stack">
      <p class="muted">
        Only this browser has these. To go on with one, open it where you typed it.
      </p>
      {drafts.map((stored) => (
        <DraftItem key={stored.id} stored={stored} {...links} />
      ))}
    </div>
  );
}

function DraftItem({ stored, hrefOf, hrefOfList }: Links & { stored: StoredDraft }) {
  const { id, place, orphaned, draft } = stored;
  const client = useClient();
  const mutate = useMutate();
  const [saving, setSaving] = useState(false);
  const [kind = "", placeId = ""] = place.split(":");
  const [name = "A text", whenOrphaned] = KINDS[kind] ?? [];
  const list = useQuery("list", placeId);
  const text = draftText(draft);
  const { paper } = draft;
  const drop = (said: string, undo?: () => unknown) =>
    client.saveDraft(id, null).then(() => toast(said, { undo }), toastError);

  async function saveAsNote(on: Paper) {
    setSaving(true);
    const [account, held] = await Promise.all([
      client.query("account"),
      client.query("holding", on.id),
    ]);
    // A paper that only a team held went with it, so the account saves its own.
    const claim = held || on.catalogue ? null : claimPaper(claimOf(on));
    const { body, quote } = draft;
    const tags = withTyped(draft.tags, draft.typed_tag ?? "");
    const args = {
      id: newId(),
      space_id: account.id,
      paper_id: claim?.id ?? on.id,
      body,
      tags,
      quote,
    };
    const changes: Change[] = [...(claim ? [claim.change] : []), { name: "note.create", args }];
    if (await mutate(changes, [on])) await drop("Saved as a private note");
    else setSaving(false);
  }

  return (
    <div class="card stack">
      <p>
        <strong>{name}.</strong> {orphaned && whenOrphaned}
      </p>
      <p class="muted small">
        {list && <a href={hrefOfList?.(list.id)}>{list.name}</a>}
        {list && " · "}
        {paper && (
          <a href={hrefOf?.(paper)}>
            <PaperTitle paper={paper} />
          </a>
        )}
        {paper && draft.saved_at && " · "}
        {draft.saved_at && <Time value={draft.saved_at} />}
      </p>
      <textarea readOnly rows={3} aria-label="Its text" value={text} />
      <div class="row">
        {paper && (
          <Button compact disabled={saving} onClick={() => saveAsNote(paper).catch(toastError)}>
            Save as a private note
          </Button>
        )}
        <Button compact onClick={() => copyText(text).then(() => toast("Copied"), toastError)}>
          Copy text
        </Button>
        <Button
          compact
          variant="danger"
          onClick={() => drop("Draft discarded", () => client.saveDraft(id, draft))}
        >
          Discard
        </Button>
      </div>
    </div>
  );
}
