/** Text that was typed and not yet saved. Drafts stay on the device, in a stored format. */

import type { NoteSource, Paper, Quote } from "./rows";

/** What a draft is for. A description's id is its list's, or its space's for a new list. */
export type DraftPlace =
  | `note-new:${string}`
  | `note-edit:${string}`
  | `note-reply:${string}`
  | `remark:${string}:${string}`
  | `description:${string}`
  | `paste:${string}`
  | `record:${string}`
  | `nickname:${string}`
  | `tags:${string}`;

export type NoteText = { body: string; tags: string[]; space_id: string };

export type Draft = NoteText & {
  version: 1;
  /** The text as the writer last saw it. The server merges against that, so a change that
   * arrives meanwhile never has to touch the editor. */
  base: NoteText;
  /** What stands in the tag field and is not yet a tag. */
  typed_tag?: string;
  /** What was typed in a record's form, by field. `body` has the same, for people to read. */
  fields?: Record<string, string>;
  /** For a new note. */
  quote?: Quote | null;
  source?: NoteSource;
  /** Kept so that the draft can still become a note when its place is gone. */
  paper?: Paper | null;
  saved_at?: string;
};

export interface StoredDraft {
  /** The place, "#" and a random part, so that two editors of one place never share a draft.
   * Release 0.1 stored a draft under its place alone. */
  id: string;
  place: DraftPlace;
  /** Its note, entry or list is deleted, or out of the account's sight. */
  orphaned: boolean;
  draft: Draft;
}

export function draftOf({ body = "", tags = [], space_id = "" }: Partial<NoteText>): Draft {
  const base = { body, tags, space_id };
  return { version: 1, ...base, base };
}

export function hasWriting({ body, tags, base, typed_tag, quote }: Draft): boolean {
  const retagged = tags.join("\n") !== base.tags.join("\n");
  return body !== base.body || retagged || Boolean(typed_tag?.trim() || quote);
}

/** All that it holds, as Markdown. */
export function draftText({ quote, body, tags, typed_tag }: Draft): string {
  const tagged = [...tags, typed_tag].filter(Boolean).map((tag) => `#${tag}`);
  return [quote?.exact.replace(/^/gm, "> "), body, tagged.join(" ")].filter(Boolean).join("\n\n");
}
