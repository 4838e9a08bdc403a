import type { EntryView, ListView } from "../../store/client";
import type { Change } from "../../store/mutations";
import { count, toast, useMutate } from "../../ui/base";
import { moveToGap } from "./order";
import type { OpenList } from "./useList";

const papersOf = (entries: EntryView[]) => entries.map(({ paper }) => paper);
const placesOf = (entries: EntryView[]) =>
  entries.map(({ paper_id, position }) => ({ paper_id, position }));

export type EntryCommands = ReturnType<typeof useEntryCommands>;

/** What can be done to a list's entries, by pointer or by key. */
export function useEntryCommands({ list, entries: all, me }: OpenList) {
  const mutate = useMutate();
  const list_id = list.id;

  function vote(entries: EntryView[]) {
    const voted = !entries.every(({ votes }) => votes.includes(me));
    return mutate(
      entries.map(({ paper_id }) => ({ name: "entry.vote", args: { list_id, paper_id, voted } })),
    );
  }

  async function remove(entries: EntryView[]) {
    const paper_ids = entries.map(({ paper_id }) => paper_id);
    if (entries.length === 0) return;
    if (!(await mutate([{ name: "entry.remove", args: { list_id, paper_ids } }]))) return;
    const back: Change = { name: "entry.add", args: { list_id, papers: placesOf(entries) } };
    // The server brings the votes back by itself.
    const details = entries
      .filter(({ remark, presenter_id, date }) => remark || presenter_id || date)
      .map(
        ({ paper_id, remark, presenter_id, date }): Change => ({
          name: "entry.edit",
          args: { list_id, paper_id, remark, base_remark: "", presenter_id, date },
        }),
      );
    toast(`Removed ${count(entries.length, "paper")}`, {
      undo: () => mutate([back, ...details], papersOf(entries)),
    });
  }

  async function transfer(entries: EntryView[], to: ListView) {
    const papers = entries.map(({ paper_id }) => ({ paper_id }));
    if (await mutate([{ name: "entry.transfer", args: { list_id, to_list_id: to.id, papers } }])) {
      toast(`Moved ${count(entries.length, "paper")} to ${to.name}`);
    }
  }

  function move(entries: EntryView[], shown: EntryView[], gap: number) {
    return mutate(moveToGap(all, shown, entries, gap));
  }

  return { vote, remove, transfer, move };
}
