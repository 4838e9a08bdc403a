/** One round of sync: push the outbox, then pull until nothing remains. */

import { ApiError } from "../model/api-error";
import { beginRecovery, checkpointsHeld } from "./after-restore";
import { applyPull } from "./apply-pull";
import { nextBatch, recordVerdicts } from "./outbox";
import type { Mutation, PushReply, Remote } from "./protocol";
import { refusedToPrivate } from "./refused-to-private";
import type { Replica } from "./replica";
import type { Patch, Snapshot, SyncState } from "./stored-format";

export type PullProgress = { done: number; total: number } | null;

/** Codes with which the server turns down a whole push because of what is in it. */
const UNREADABLE = ["too_large", "too_deep", "bad_json"];

export class SyncRound {
  private batchLimit: number | undefined;
  private pulled = 0;

  constructor(
    private readonly replica: Replica,
    private readonly remote: Remote,
    private readonly report: (progress: PullProgress) => void,
  ) {}

  async run(): Promise<void> {
    await this.replica.refresh();
    let failure: unknown;
    for (;;) {
      if (failure && this.recovering) break;
      const batch = failure ? [] : nextBatch(this.replica.outbox, this.batchLimit);
      if (batch.length > 0) {
        failure = await this.push(batch).catch((error) => {
          // A server that cannot write, as on a full disk, can still be read from.
          if (error instanceof ApiError && error.status >= 500 && !this.recovering) return error;
          throw error;
        });
      } else if (await this.pull()) {
        await this.replica.commit(refusedToPrivate);
        if (failure || nextBatch(this.replica.outbox, 1).length === 0) break;
      }
    }
    if (failure) throw failure;
  }

  /** A pull would then replace rows that the server has yet to get back. */
  private get recovering(): boolean {
    return this.replica.outbox.some(
      ({ stage, mutation }) => stage === "waiting" && mutation.name === "sync.recover",
    );
  }

  private async push(batch: Mutation[]): Promise<void> {
    const sent = this.replica.state;
    let reply: PushReply;
    try {
      reply = await this.remote.push(sent.checkpoint, batch);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "restored") return this.recover(sent);
      if (!UNREADABLE.includes(error.code)) throw error;
      if (batch.length > 1) {
        this.batchLimit = Math.ceil(batch.length / 2);
        return;
      }
      this.batchLimit = undefined;
      const refusal = { code: error.code, message: error.message };
      const results = batch.map(({ id }) => ({ id, ok: false as const, error: refusal }));
      reply = { results, checkpoint: sent.checkpoint };
    }
    await this.unlessOvertaken(sent, (snapshot) => ({
      ...recordVerdicts(snapshot, reply.results),
      state: { ...sent, checkpoint: reply.checkpoint, turn: sent.turn + 1 },
    }));
  }

  /** True once the replica is level with the server. */
  private async pull(): Promise<boolean> {
    const sent = this.replica.state;
    const reply = await this.remote.pull(sent.checkpoint, sent.spaces);
    if (reply.reset || (sent.epoch !== null && reply.epoch !== sent.epoch)) {
      await this.recover(sent);
      return false;
    }
    const current = await this.unlessOvertaken(sent, (snapshot) => applyPull(snapshot, reply));
    if (current) this.pulled += reply.changes.length;
    const { pulled: done } = this;
    this.report(reply.remaining > 0 ? { done, total: done + reply.remaining } : null);
    return current && reply.remaining === 0;
  }

  private async recover(sent: SyncState): Promise<void> {
    const losses = await this.remote.lost(checkpointsHeld(this.replica));
    await this.unlessOvertaken(sent, (snapshot) => beginRecovery(snapshot, losses));
  }

  /** Applies a reply only to the state that it answers. If another tab got there first, the
   * request is simply made again, which is harmless. */
  private async unlessOvertaken(
    sent: SyncState,
    decide: (snapshot: Snapshot) => Patch | null,
  ): Promise<boolean> {
    let current = false;
    await this.replica.commit((snapshot) => {
      current = snapshot.state.turn === sent.turn;
      return current ? decide(snapshot) : null;
    });
    return current;
  }
}
