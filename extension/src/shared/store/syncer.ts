/** Runs rounds of sync one at a time, retries them, and keeps track of how they went. */

import { ApiError } from "../model/api-error";
import type { ConnectionState } from "../model/client";
import { retryDelay } from "./backoff";
import { clearAllButUnsent } from "./clear";
import type { Remote } from "./protocol";
import { type Replica, StorageError } from "./replica";
import { type PullProgress, SyncRound } from "./sync-round";

export interface Health {
  connection: ConnectionState;
  problem: string | null;
}

function diagnose(error: unknown, before: ConnectionState): Health {
  if (error instanceof StorageError) return { connection: before, problem: error.message };
  if (!(error instanceof ApiError)) {
    return { connection: before, problem: `Sync failed, and will be tried again. ${error}` };
  }
  if (error.status === 0) return { connection: error.code as ConnectionState, problem: null };
  if (error.status === 401 || error.code === "wrong_account") {
    return { connection: "signed_out", problem: null };
  }
  if (error.status === 426) return { connection: "outdated", problem: error.message };
  return { connection: "online", problem: error.status === 429 ? null : error.message };
}

export class Syncer {
  health: Health = { connection: "connecting", problem: null };
  progress: PullProgress = null;
  private running: Promise<void> | null = null;
  private next: Promise<void> | null = null;
  private failures = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private stopped = false;

  constructor(
    private readonly replica: Replica,
    private readonly remote: Remote,
    private readonly retries: boolean,
    private readonly changed: () => void,
  ) {}

  get syncing(): boolean {
    return this.running !== null;
  }

  /** Resolves after a round that began after this call. How it went shows in `health`. */
  sync(): Promise<void> {
    if (this.stopped) return Promise.resolve();
    if (!this.running) {
      this.running = this.round();
      this.changed();
      return this.running;
    }
    this.next ??= this.running.then(() => {
      this.next = null;
      return this.sync();
    });
    return this.next;
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.retry);
  }

  private async round(): Promise<void> {
    clearTimeout(this.retry);
    try {
      const round = new SyncRound(this.replica, this.remote, (progress) => {
        this.progress = progress;
        if (!progress) return;
        this.health = { connection: "online", problem: null };
        this.changed();
      });
      await round.run().catch(async (error) => {
        const revoked = error?.revokedAccountId === this.replica.state.account.id;
        if (revoked) await this.replica.commit(clearAllButUnsent);
        throw error;
      });
      this.health = { connection: "online", problem: null };
      this.failures = 0;
    } catch (error) {
      if (!this.stopped) {
        this.health = diagnose(error, this.health.connection);
        if (this.retries) this.retry = setTimeout(() => this.sync(), retryDelay(this.failures++));
      }
    }
    this.running = null;
    this.progress = null;
    this.changed();
  }
}
