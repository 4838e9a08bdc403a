/** Turns what was written for a team, and refused because the team is gone, into private notes. */

import { claimOf } from "./claims";
import { derivedId } from "./ids";
import type { Change, MutationArgs } from "./mutations";
import { nextOrder, waiting } from "./outbox";
import type { Note, Paper } from "./rows";
import type { Patch, Queued, Snapshot } from "./stored";
import { Tables } from "./tables";
import { textOf } from "./unsent";

type Draft = Pick<MutationArgs["note.create"], "body" | "tags" | "quote" | "colour">;

/** Ids derive from the refused mutation's, so that a copied profile makes no second note. */
class Rescue {
  readonly queue: Queued[] = [];
  /** The private note that stands in for each team note or remark. */
  private readonly standIns = new Map<string, string>();

  constructor(
    private readonly tables: Tables,
    private readonly firstOrder: number,
  ) {
    for (const note of tables.notes.values()) {
      const isPrivate = note.space_id === tables.account.id;
      if (note.origin_id && isPrivate) this.standIns.set(note.origin_id, note.id);
    }
  }

  /** False if the item has words that no note can hold, such as a list's description. */
  take(item: Queued): boolean {
    const { name, args } = item.mutation;
    switch (name) {
      case "note.create":
        return this.create(item, args.id, args);
      case "note.edit":
        return this.edit(item, args.id, args, item.note);
      case "note.resolve":
        return this.edit(item, args.id, { body: args.body, base_body: args.base_body }, item.note);
      case "entry.edit": {
        const edit = { body: args.remark, base_body: args.base_remark };
        return !args.remark || this.edit(item, `${args.list_id}:${args.paper_id}`, edit);
      }
      default:
        return !textOf(item.mutation);
    }
  }

  private edit(
    item: Queued,
    subject: string,
    edit: Omit<MutationArgs["note.edit"], "id">,
    note?: Note,
  ): boolean {
    const id = this.standIns.get(subject);
    if (id) {
      this.add(item, "edit", { name: "note.edit", args: { ...edit, id } });
      return true;
    }
    if (edit.body === undefined && !edit.add_tags?.length) return true;
    const tags = [...new Set([...(note?.tags ?? []), ...(edit.add_tags ?? [])])];
    return this.create(item, subject, { ...note, body: edit.body ?? note?.body ?? "", tags });
  }

  private create(item: Queued, subject: string, { body, tags, quote, colour }: Draft): boolean {
    const [paper] = item.papers;
    if (!paper) return false;
    const id = derivedId(item.mutation.id, "note");
    const place = { id, space_id: this.tables.account.id, paper_id: this.keepPaper(item, paper) };
    this.add(item, "create", {
      name: "note.create",
      args: { ...place, body, tags, quote, colour },
    });
    this.standIns.set(subject, id);
    return true;
  }

  /** A paper that only the team held went with it, so the account saves its own. */
  private keepPaper(item: Queued, paper: Paper): string {
    if (paper.catalogue || this.tables.paper(paper.id)) return paper.id;
    const id = derivedId(item.mutation.id, "paper");
    this.add(item, "save", { name: "paper.save", args: { id, claim: claimOf(paper) } });
    return id;
  }

  private add(source: Queued, step: string, change: Change): void {
    const order = this.firstOrder + this.queue.length;
    const item = waiting(order, change, derivedId(source.mutation.id, step));
    this.queue.push({ ...item, papers: source.papers.filter((paper) => paper.catalogue) });
  }
}

export function rescue(snapshot: Snapshot): Patch | null {
  const gone = new Set(snapshot.state.departures.map((departure) => departure.space_id));
  const stranded = snapshot.outbox.filter(
    ({ stage, teamId }) => stage === "refused" && teamId && gone.has(teamId),
  );
  if (stranded.length === 0) return null;
  const rescuer = new Rescue(new Tables(snapshot), nextOrder(snapshot.outbox));
  const unqueue = stranded.filter((item) => rescuer.take(item));
  return unqueue.length > 0 ? { queue: rescuer.queue, unqueue } : null;
}
