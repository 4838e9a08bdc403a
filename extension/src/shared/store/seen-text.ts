/** A deletion says which words its author saw, so that it takes no others with it. */

import type { Change } from "../model/mutations";
import { BATCH_CHARACTERS } from "./outbox";
import type { Tables } from "./tables";

/** `shown` gives what the author's view had. By the time that the change is stored, a pull or
 * another tab may have added words. */
export function withSeenText(change: Change, shown: () => Tables): Change {
  const seen = textSeen(change, shown);
  return seen ? ({ ...change, args: { ...seen, ...change.args } } as Change) : change;
}

function textSeen({ name, args }: Change, shown: () => Tables) {
  if (name === "note.delete") {
    const conflicts = shown().notes.get(args.id)?.conflicts ?? [];
    return { seen_conflicts: conflicts.map(({ id }) => id) };
  }
  if (name === "list.delete") {
    const { entries, lists } = shown();
    const own = [...entries.values()].filter(({ list_id }) => list_id === args.id);
    const remarks = [...new Set(own.map(({ remark }) => remark).filter(Boolean))];
    // With more than a push can hold, the list could never be deleted.
    const seen_remarks = remarks.join("").length < BATCH_CHARACTERS ? remarks : undefined;
    return { base_description: lists.get(args.id)?.description, seen_remarks };
  }
  if (name === "entry.remove") {
    const tables = shown();
    const remarkOn = (id: string) => tables.entries.get(tables.entryId(args.list_id, id))?.remark;
    const remarked = args.paper_ids.filter(remarkOn);
    return { base_remarks: Object.fromEntries(remarked.map((id) => [id, remarkOn(id)])) };
  }
  return null;
}
