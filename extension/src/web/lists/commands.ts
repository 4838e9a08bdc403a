import { useRef } from "preact/hooks";
import { removeFromList } from "../../shared/model/changes";
import type { EntryView, ListView } from "../../shared/model/client";
import { count, useClient, useMutate, useUndoable } from "../../shared/ui/base";
import { moveToGap } from "./reorder";
import type { OpenList } from "./useList";

const papersOf = (entries: EntryView[]) => entries.map(({ paper }) => paper);

function selectedFrom(entries: EntryView[], wanted: EntryView[]): EntryView[] {
  const ids = new Set(wanted.map(({ id }) => id));
  return entries.filter(({ id }) => ids.has(id));
}

export type EntryCommands = ReturnType<typeof useEntryCommands>;

/** What can be done to a list's entries, by pointer or by key. */
export function useEntryCommands({ list, entries: all, me }: OpenList) {
  const client = useClient();
  const mutate = useMutate();
  const undoable = useUndoable();
  const steps = useRef(Promise.resolve());
  const list_id = list.id;

  function vote(entries: EntryView[]) {
    const voted = !entries.every(({ votes }) => votes.includes(me));
    return mutate(
      entries.map(({ paper_id }) => ({ name: "entry.vote", args: { list_id, paper_id, voted } })),
    );
  }

  async function remove(entries: EntryView[]) {
    if (entries.length === 0) return;
    const removal = removeFromList(
      list_id,
      entries.map(({ paper_id }) => paper_id),
    );
    await undoable(`Removed ${count(entries.length, "paper")}`, [removal], papersOf(entries));
  }

  async function transfer(entries: EntryView[], to: ListView) {
    const papers = entries.map(({ paper_id }) => ({ paper_id }));
    const args = { list_id, to_list_id: to.id, papers };
    const said = `Moved ${count(entries.length, "paper")} to ${to.name}`;
    await undoable(said, [{ name: "entry.transfer", args }], papersOf(entries));
  }

  function move(entries: EntryView[], shown: EntryView[], gap: number) {
    return mutate(moveToGap(all, shown, entries, gap));
  }

  /** Keys come faster than the rows are drawn, so each step waits its turn and asks the store. */
  function step(entries: EntryView[], shown: EntryView[], by: -1 | 1) {
    steps.current = steps.current.then(async () => {
      const now = await client.query("entries", list_id);
      const [moving, visible] = [selectedFrom(now, entries), selectedFrom(now, shown)];
      const edge = by < 0 ? moving[0] : moving.at(-1);
      if (edge)
        await mutate(moveToGap(now, visible, moving, visible.indexOf(edge) + (by < 0 ? -1 : 2)));
    });
  }

  return { vote, remove, transfer, move, step };
}
