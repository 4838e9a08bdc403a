import type { NoteView } from "../../shared/model/client";
import { countTags, distinctTags, tagKey } from "../../shared/model/filters";
import { dayOf } from "../../shared/ui/base/dates";

export interface NoteLine {
  key: string;
  note: NoteView;
  /** Set on the first note of a group: a day, a tag, or "" for the notes with no tag. */
  group?: string;
  /** Whether the line above is about another paper. */
  startsPaper: boolean;
}

const days = new WeakMap<NoteView, string>();

/** Remembered, since every edit lays all the notes out again and dates are slow. */
function dayWritten(note: NoteView): string {
  const day = days.get(note) ?? dayOf(new Date(note.created_at));
  days.set(note, day);
  return day;
}

/** Lays newest-first notes out by day, or by tag, where a note stands under each of its tags. */
export function noteLines(notes: NoteView[], by: "day" | "tag"): NoteLine[] {
  const groups = new Map<string, NoteView[]>();
  const used = by === "tag" ? countTags(notes.map(({ tags }) => tags)) : [];
  const spellings = new Map(used.map(({ tag }) => [tagKey(tag), tag]));
  const spelt = (tag: string) => spellings.get(tagKey(tag)) ?? tag;
  for (const note of notes) {
    const names = by === "day" ? [dayWritten(note)] : distinctTags(note.tags).map(spelt);
    for (const name of names.length ? names : [""]) {
      if (!groups.get(name)?.push(note)) groups.set(name, [note]);
    }
  }
  const ordered = [...groups];
  if (by === "tag") ordered.sort(([a], [b]) => Number(!a) - Number(!b) || a.localeCompare(b));
  return ordered.flatMap(([group, members]) =>
    members.map((note, at) => ({
      key: by === "day" ? note.id : `${note.id} ${group}`,
      note,
      group: at === 0 ? group : undefined,
      startsPaper: members[at - 1]?.paper_id !== note.paper_id,
    })),
  );
}
