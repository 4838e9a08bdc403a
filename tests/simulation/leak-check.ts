/** Watches everything that the server says, for what the listener may not hear. */

import type { Mutation, PullReply, PushReply } from "../../extension/src/shared/store/protocol";
import { type Ledger, Violation, wordsIn } from "./ledger";

export interface Push {
  token: string;
  body: string;
}

export class LeakCheck {
  /** "team account" for everyone who may be a member, as far as the replies so far tell. */
  members = new Set<string>();
  /** Pushes that the server has answered since it was last restored. */
  answered: Push[] = [];
  readonly violations: Violation[] = [];
  private readonly applied = new Set<string>();
  private overlap: { members: Set<string>; pulls: [string, PullReply][] } | null = null;

  constructor(private readonly ledger: Ledger) {}

  observe(route: string, push: Push, status: number, text: string): void {
    if (status === 500) this.violations.push(new Violation("no failures", `${route}: ${text}`));
    if (status !== 200) return;
    const sent = JSON.parse(push.body);
    for (const word of wordsIn(text)) {
      const author = this.ledger.secrets.get(word);
      if (author && author !== sent.account_id) this.leak(sent.account_id, word);
    }
    if (route === "pull") {
      if (this.overlap) this.overlap.pulls.push([sent.account_id, JSON.parse(text)]);
      else this.pulled(sent.account_id, JSON.parse(text), this.members);
    }
    if (route === "push") {
      this.answered = [...this.answered.slice(-50), push];
      this.pushed(sent.account_id, sent.mutations, JSON.parse(text));
    }
  }

  /** Replies then come in any order, so a pull is judged by who was a member at any point. */
  async whileRequestsOverlap(work: () => Promise<unknown>): Promise<void> {
    this.overlap = { members: new Set(this.members), pulls: [] };
    await work();
    const { members, pulls } = this.overlap;
    this.overlap = null;
    for (const [accountId, reply] of pulls) this.pulled(accountId, reply, members);
  }

  restored(members: Set<string>): void {
    this.members = new Set(members);
    this.answered = [];
  }

  private pushed(accountId: string, mutations: Mutation[], { results }: PushReply): void {
    mutations.forEach(({ id, name, args }, at) => {
      const verdict = results[at];
      if (!verdict.ok) {
        // A note can turn private between the click on "hide" and its arrival.
        if (!["internal", "invalid"].includes(verdict.error.code) || name === "note.hide") return;
        const detail = `${name} ${JSON.stringify(args)}: ${verdict.error.message}`;
        this.violations.push(new Violation("no failures", detail));
      } else if (name === "team.create" || (name === "sync.recover" && args.kind === "team")) {
        this.members.add(`${args.id} ${accountId}`);
        this.overlap?.members.add(`${args.id} ${accountId}`);
      } else if (name === "member.remove" && !this.applied.has(id)) {
        this.applied.add(id);
        this.members.delete(`${args.space_id} ${args.account_id}`);
      }
    });
  }

  private pulled(accountId: string, { changes }: PullReply, members: Set<string>): void {
    for (const change of changes) {
      const own = change.space_id === accountId;
      if (!own && !members.has(`${change.space_id} ${accountId}`)) {
        this.leak(accountId, JSON.stringify(change));
      }
      if (change.kind !== "note" || !change.row || change.row.author_id === accountId) continue;
      const { body, hidden, deleted_at, conflicts } = change.row;
      if (own || conflicts.length > 0 || (body && (hidden || deleted_at))) {
        this.leak(accountId, JSON.stringify(change));
      }
    }
  }

  private leak(accountId: string, what: string): void {
    this.violations.push(new Violation("privacy", `${accountId} received ${what}`));
  }
}
