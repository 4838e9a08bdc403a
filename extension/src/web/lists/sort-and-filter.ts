/** How a list is filtered and sorted for one reader. None of this changes the list. */

import type { EntryView } from "../../shared/model/client";
import { byTitle } from "../rows/filtering";

export interface Choice<T> {
  name: string;
  rule: T;
}

type Order = (a: EntryView, b: EntryView) => number;
type Test = (entry: EntryView, me: string) => boolean;

const UNDATED = "9999";

/** Sorting is stable, so ties keep the list's own order. */
export const ORDERS: Record<string, Choice<Order | null>> = {
  "": { name: "List order", rule: null },
  votes: { name: "Most votes", rule: (a, b) => b.votes.length - a.votes.length },
  date: {
    name: "Presentation date",
    rule: (a, b) => (a.date ?? UNDATED).localeCompare(b.date ?? UNDATED),
  },
  notes: { name: "Most notes", rule: (a, b) => b.notes - a.notes },
  added: {
    name: "Recently added",
    rule: (a, b) => Date.parse(b.created_at) - Date.parse(a.created_at),
  },
  title: { name: "Title", rule: (a, b) => byTitle(a.paper, b.paper) },
  year: { name: "Year", rule: (a, b) => (b.paper.year ?? 0) - (a.paper.year ?? 0) },
};

export const FILTERS: Record<string, Choice<Test>> = {
  "": { name: "All papers", rule: () => true },
  unread: { name: "Not read by me", rule: (entry) => entry.status !== "read" },
  read: { name: "Read by me", rule: (entry) => entry.status === "read" },
  untouched: { name: "Read by nobody", rule: (entry, me) => readersOf(entry, me).length === 0 },
  voted: { name: "With my vote", rule: (entry, me) => entry.votes.includes(me) },
  notes: { name: "With notes", rule: (entry) => entry.notes > 0 },
  scheduled: { name: "Scheduled", rule: (entry) => entry.date !== null },
  unscheduled: { name: "Not scheduled", rule: (entry) => entry.date === null },
  presenting: { name: "I present", rule: (entry, me) => entry.presenter_id === me },
};

/** The accounts known to have read it. The reader's own status counts even when private. */
export function readersOf(entry: EntryView, me: string): string[] {
  const others = entry.team_statuses
    .filter(({ account_id, status }) => status === "read" && account_id !== me)
    .map(({ account_id }) => account_id);
  return entry.status === "read" ? [me, ...others] : others;
}

/** By the address's `show` and `sort`. A value that is not known counts as the first. */
export function arrange(entries: EntryView[], me: string, query: URLSearchParams): EntryView[] {
  const test = FILTERS[query.get("show") ?? ""]?.rule;
  const order = ORDERS[query.get("sort") ?? ""]?.rule;
  const kept = test ? entries.filter((entry) => test(entry, me)) : entries;
  return order ? kept.toSorted(order) : kept;
}

export interface ReadingProgress {
  /** Papers that at least one person has read. */
  covered: number;
  readBy: Map<string, number>;
}

export function progressOf(entries: EntryView[], me: string): ReadingProgress {
  const progress: ReadingProgress = { covered: 0, readBy: new Map() };
  for (const entry of entries) {
    const readers = readersOf(entry, me);
    if (readers.length > 0) progress.covered++;
    for (const id of readers) progress.readBy.set(id, (progress.readBy.get(id) ?? 0) + 1);
  }
  return progress;
}
