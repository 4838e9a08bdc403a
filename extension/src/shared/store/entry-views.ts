import type { EntryView } from "../model/client";
import type { Entry, List, TeamStatus } from "../model/rows";
import { compare, type Tables } from "./tables";

/** Makes each entry's view once. It reads every table that it needs up front, and the entries are
 * not among them, so it outlives a vote or a move. */
export function entryViewer(
  { account, aliases, lists, members, papers, readings, statuses }: Tables,
  noteCounts: Map<string, number>,
): (entry: Entry) => EntryView | null {
  const views = new WeakMap<Entry, EntryView>();

  /** The account's own status comes from its reading, which may be ahead of the team's copy. */
  function teamStatuses(list: List, { paper_id }: Entry): TeamStatus[] {
    if (list.space_id === account.id) return [];
    const team = members.get(list.space_id);
    const shown = (statuses.get(`${list.space_id}:${paper_id}`) ?? []).filter(
      ({ account_id }) => account_id !== account.id && team?.get(account_id)?.active,
    );
    const status = readings.get(paper_id)?.status;
    if (status && team?.get(account.id)?.shares_status) {
      shown.push({ id: `${account.id}:${paper_id}`, account_id: account.id, paper_id, status });
    }
    return shown.sort((a, b) => compare(a.id, b.id));
  }

  return (entry) => {
    const known = views.get(entry);
    if (known) return known;
    const list = lists.get(entry.list_id);
    const paper = papers.get(entry.paper_id) ?? papers.get(aliases.get(entry.paper_id) ?? "");
    if (!list || !paper) return null;
    const view = {
      ...entry,
      paper,
      status: readings.get(paper.id)?.status ?? null,
      team_statuses: teamStatuses(list, entry),
      notes: noteCounts.get(paper.id) ?? 0,
    };
    views.set(entry, view);
    return view;
  };
}
