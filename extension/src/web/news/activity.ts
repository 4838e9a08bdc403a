/** What teammates have done, and how much of it the account has seen. */

import type { EntryView, ListView, NoteView } from "../../shared/model/client";
import type { Account, Json } from "../../shared/model/rows";

export type Activity = {
  id: string;
  /** By the server's clock. No device's clock has a say in what is unread. */
  time: string;
  /** The paper or list whose page shows it. */
  subject: string;
  spaceId: string;
} & (
  | { kind: "mention" | "reply" | "note"; note: NoteView }
  | { kind: "added"; list: ListView; by: string; entries: EntryView[] }
);

/** Stored as the preference "seen". All up to `through` is read, and more for some subjects. */
export type Seen = { version: 1; through: number; subjects: Record<string, number> };

const NOTHING_SEEN: Seen = { version: 1, through: 0, subjects: {} };
const MAX_SUBJECTS = 150;

/** So that a change to a list does not go through every note again. */
const newsOfNotes = new WeakMap<NoteView[], Activity[]>();
const times = new WeakMap<Activity, number>();

/** Newest first. `notes` and `entries` are newest first too. */
export function activities(
  account: Account,
  notes: NoteView[],
  entries: EntryView[],
  lists: ListView[],
): Activity[] {
  const ofNotes = newsOfNotes.get(notes) ?? newestFirst(fromNotes(account, notes));
  newsOfNotes.set(notes, ofNotes);
  const ofEntries = fromEntries(account, entries, lists);
  return ofEntries.length > 0 ? newestFirst([...ofNotes, ...ofEntries]) : ofNotes;
}

function newestFirst(all: Activity[]): Activity[] {
  return all
    .map((activity) => ({ activity, at: timeOf(activity) }))
    .sort((a, b) => b.at - a.at)
    .map(({ activity }) => activity);
}

const later = (a: string, b = a) => (Date.parse(b) > Date.parse(a) ? b : a);

function fromNotes(account: Account, notes: NoteView[]): Activity[] {
  const shared = notes.filter((note) => note.space_id !== account.id && !note.hidden);
  const myThreads = new Set(
    shared.filter((note) => note.author_id === account.id).map((note) => note.parent_id ?? note.id),
  );
  const mentionIn = (note: NoteView) =>
    note.mentions.find(({ account_id }) => account_id === account.id);
  function kindOf(note: NoteView) {
    if (mentionIn(note)) return "mention";
    return note.parent_id && myThreads.has(note.parent_id) ? "reply" : "note";
  }
  return shared
    .filter((note) => note.author_id !== account.id)
    .map((note) => ({
      id: note.id,
      // A mention that an edit adds makes the note news again.
      time: later(note.posted_at, mentionIn(note)?.at),
      subject: note.paper_id,
      spaceId: note.space_id,
      kind: kindOf(note),
      note,
    }));
}

/** What one person added to one list on one day is one piece of news. */
function fromEntries(account: Account, entries: EntryView[], lists: ListView[]): Activity[] {
  const listsById = new Map(lists.map((list) => [list.id, list]));
  const groups = new Map<string, Activity & { kind: "added" }>();
  for (const entry of entries) {
    const list = listsById.get(entry.list_id);
    if (!list || entry.added_by === account.id) continue;
    const id = `${list.id}:${entry.added_by}:${entry.created_at.slice(0, 10)}`;
    const group = groups.get(id) ?? {
      id,
      time: entry.created_at,
      subject: list.id,
      spaceId: list.space_id,
      kind: "added",
      list,
      by: entry.added_by,
      entries: [],
    };
    group.entries.push(entry);
    groups.set(id, group);
  }
  return [...groups.values()];
}

function timeOf(activity: Activity): number {
  const time = times.get(activity) ?? Date.parse(activity.time);
  times.set(activity, time);
  return time;
}

export function readSeen(stored: Json | undefined): Seen {
  return (stored as Seen | null)?.version === 1 ? (stored as Seen) : NOTHING_SEEN;
}

export function isUnread(activity: Activity, seen: Seen): boolean {
  return timeOf(activity) > Math.max(seen.through, seen.subjects[activity.subject] ?? 0);
}

/** Marks `read` as seen, and keeps the record small by moving `through` as far as it can go. */
export function markSeen(seen: Seen, read: Activity[], all: Activity[]): Seen {
  const subjects = { ...seen.subjects };
  for (const activity of read) {
    subjects[activity.subject] = Math.max(subjects[activity.subject] ?? 0, timeOf(activity));
  }
  const oldestUnread = all.findLast((activity) => isUnread(activity, { ...seen, subjects }));
  const marks = Object.entries(subjects).sort((a, b) => b[1] - a[1]);
  const latest = marks[0]?.[1] ?? 0;
  const reached = oldestUnread ? Math.min(latest, timeOf(oldestUnread) - 1) : latest;
  // Past the bound the oldest news counts as read, rather than read news coming back.
  const through = Math.max(seen.through, reached, marks[MAX_SUBJECTS]?.[1] ?? 0);
  return {
    version: 1,
    through,
    subjects: Object.fromEntries(marks.filter(([, time]) => time > through)),
  };
}
