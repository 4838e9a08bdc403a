/** An editor's draft is reached through its note, so it must be saved before the note goes. */

import { newId } from "../model/ids";
import type { Change } from "../model/mutations";
import { enqueue, NOTE_CHARACTERS } from "./outbox";
import { replay } from "./replay";
import type { Replica } from "./replica";

type NoteDraft = { body?: string; base?: { body: string } } | null;

/** Queues the edits and replies that were being written in these teams. The server will refuse
 * them, and they then become private notes like any other words left unsent. */
export async function queueDraftsIn(replica: Replica, teamIds: string[]): Promise<void> {
  for (const key of await replica.draftKeys()) {
    const [, purpose, noteId = ""] = /^note-(edit|reply):(.+)$/.exec(key) ?? [];
    const note = purpose ? replay(replica).notes.get(noteId) : undefined;
    if (!note || !teamIds.includes(note.space_id)) continue;
    const { body, base } = ((await replica.loadDraft(key)) as NoteDraft) ?? {};
    if (!body || body.length > NOTE_CHARACTERS) continue;
    const { id, space_id, paper_id } = note;
    const change: Change =
      purpose === "edit"
        ? { name: "note.edit", args: { id, body, base_body: base?.body ?? "" } }
        : { name: "note.create", args: { id: newId(), space_id, paper_id, body } };
    await replica.commit((snapshot) => enqueue(snapshot, [change], []));
    await replica.saveDraft(key, null);
  }
}
