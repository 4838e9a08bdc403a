/** Finds a new home for words that were refused because what they belonged to is gone: a team
 * that the author has lost, a note or a list emptied from the bin, a paper no longer held. */

import { claimOf } from "../model/claims";
import { derivedId } from "../model/ids";
import type { Change, MutationArgs } from "../model/mutations";
import type { Paper } from "../model/rows";
import { nextOrder, waiting } from "./outbox";
import type { Patch, Queued, Snapshot } from "./stored-format";
import { Tables } from "./tables";
import { textOf } from "./unsent";

type Content = Omit<MutationArgs["note.create"], "id" | "space_id" | "paper_id">;
type Edit = Omit<MutationArgs["note.edit"], "id">;

/** New ids derive from old ones, so that a copied profile makes no second note. */
class Rewriter {
  readonly queue: Queued[] = [];
  /** The note that stands in for each note or remark that is gone. */
  private readonly replacements = new Map<string, string>();

  constructor(
    private readonly tables: Tables,
    private readonly firstOrder: number,
  ) {
    for (const { id, origin_id, space_id } of tables.notes.values()) {
      if (origin_id && space_id === tables.account.id) this.replacements.set(origin_id, id);
    }
  }

  /** False if the item must stay in "Not sent", as a list's description must. */
  take(item: Queued): boolean {
    const { name, args } = item.mutation;
    const teamIsGone = item.teamId !== undefined && !this.tables.spaces.has(item.teamId);
    if (item.rescued && !teamIsGone) return false;
    switch (name) {
      case "note.create":
        return this.create(item, args.id, args, teamIsGone ? undefined : item.teamId);
      case "note.edit":
        return this.edit(item, args.id, args);
      case "note.resolve":
        return this.edit(item, args.id, { body: args.body, base_body: args.base_body });
      case "note.delete":
      case "note.restore":
      case "note.move": {
        // A note that stays with a team against its author's wish is worth telling of.
        const id = this.replacements.get(args.id);
        if (id !== derivedId(args.id, "note")) return false;
        if (name !== "note.move") this.add(item, name, { name, args: { ...args, id } } as Change);
        return true;
      }
      case "entry.edit": {
        const edit = { body: args.remark, base_body: args.base_remark };
        return args.remark ? this.edit(item, args.list_id + args.paper_id, edit) : teamIsGone;
      }
      default:
        return teamIsGone && !textOf(item.mutation);
    }
  }

  private edit(item: Queued, subject: string, edit: Edit): boolean {
    const earlier = this.tables.notes.get(derivedId(subject, "note"));
    const id = this.replacements.get(subject) ?? earlier?.id;
    if (id) {
      this.add(item, "edit", { name: "note.edit", args: { ...edit, id } });
      return true;
    }
    const { body = "", tags = [], ...highlight } = item.note ?? {};
    const allTags = [...new Set([...tags, ...(edit.add_tags ?? [])])];
    return this.create(item, subject, { body: edit.body ?? body, tags: allTags, ...highlight });
  }

  private create(item: Queued, subject: string, content: Content, teamId?: string): boolean {
    const [paper] = item.papers;
    if (!paper) return false;
    const id = derivedId(subject, "note");
    const args = {
      ...content,
      id,
      space_id: teamId ?? this.tables.account.id,
      paper_id: this.keepPaper(item, paper),
      parent_id: teamId ? content.parent_id : null,
    };
    this.add(item, "create", { name: "note.create", args }, teamId);
    this.replacements.set(subject, id);
    return true;
  }

  /** A paper that only the team held went with it, so the account saves its own. */
  private keepPaper(item: Queued, paper: Paper): string {
    if (this.tables.paper(paper.id)) return paper.id;
    const id = derivedId(paper.id, "paper");
    this.add(item, "save", { name: "paper.save", args: { id, claim: claimOf(paper) } });
    return id;
  }

  private add(source: Queued, step: string, change: Change, teamId?: string): void {
    const order = this.firstOrder + this.queue.length;
    const item = waiting(order, change, derivedId(source.mutation.id, step));
    this.queue.push({ ...item, papers: source.papers, note: source.note, teamId, rescued: true });
  }
}

/** Call it only when the rows are level with the server's, which tells what is really gone. */
export function refusedToPrivate(snapshot: Snapshot): Patch | null {
  const refused = snapshot.outbox.filter((item) => item.stage === "refused");
  const orphaned = refused.filter((item) => item.refusal?.code === "not_found");
  if (orphaned.length === 0) return null;
  const rewriter = new Rewriter(new Tables(snapshot), nextOrder(snapshot.outbox));
  // What follows a note that was refused for another reason waits with it for the author.
  const held = new Set<string>();
  const unqueue = refused.filter((item) => {
    const { name, args } = item.mutation;
    if (!orphaned.includes(item)) {
      if (name === "note.create") held.add(args.id);
      return false;
    }
    return !("id" in args && held.has(args.id)) && rewriter.take(item);
  });
  return unqueue.length > 0 ? { queue: rewriter.queue, unqueue } : null;
}
