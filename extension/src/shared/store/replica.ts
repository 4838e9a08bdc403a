/** One account's IndexedDB database, mirrored in memory.
 *
 * Tabs share the database and have no lock, so each write first catches up with the others
 * inside its own transaction. The mirror changes only after the commit: whatever a view shows
 * is on disk. */

import { type DBSchema, deleteDB, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Draft } from "../model/drafts";
import type { Account } from "../model/rows";
import { clearAllButUnsent } from "./clear";
import {
  initialState,
  type Patch,
  type Queued,
  rowKey,
  type Snapshot,
  type StoredRow,
  type SyncState,
} from "./stored-format";
import { append } from "./tables";

const DATABASE_VERSION = 1;

interface Head {
  state: SyncState;
  /** Counts transactions. A row carries the one that wrote it, for other tabs to catch up by. */
  revision: number;
  /** The last revision that deleted rows, after which other tabs must read them all. */
  dropped: number;
}

interface Schema extends DBSchema {
  head: { key: "head"; value: Head };
  rows: { key: string; value: StoredRow & { revision: number }; indexes: { revision: number } };
  outbox: { key: number; value: Queued };
  drafts: { key: string; value: Draft };
}

const SYNCED = ["head", "rows", "outbox"] as const;
type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof SYNCED, Mode>;

/** This device could not store something. The message can be shown as it is. */
export class StorageError extends Error {
  constructor(cause: unknown) {
    super(
      (cause as Error | null)?.name === "QuotaExceededError"
        ? "This device’s storage is full, so nothing more can be saved. Free some space and try again."
        : "This browser’s storage cannot be written to. Reload Postil and try again.",
      { cause },
    );
  }
}

export interface ReplicaEvents {
  /** `here` is false when the change was another tab's. */
  changed(here: boolean): void;
  /** Another tab erased or upgraded the database, or the browser cleared it. */
  evicted(): void;
}

export class Replica implements Snapshot {
  rows = new Map<string, StoredRow>();
  outbox: Queued[] = [];
  private grouped = new Map<string, StoredRow[]>();
  /** The kinds whose rows have changed since they were grouped. */
  private readonly regroup = new Set<string>();
  private head: Head;
  private last: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly database: IDBPDatabase<Schema>,
    account: Account,
    private readonly events: ReplicaEvents,
  ) {
    this.head = { state: initialState(account), revision: 0, dropped: 0 };
  }

  static async open(name: string, account: Account, events: ReplicaEvents): Promise<Replica> {
    const database: IDBPDatabase<Schema> = await openDB<Schema>(name, DATABASE_VERSION, {
      upgrade(created) {
        created.createObjectStore("head");
        created.createObjectStore("rows").createIndex("revision", "revision");
        created.createObjectStore("outbox", { keyPath: "order" });
        created.createObjectStore("drafts");
      },
      blocking() {
        database.close();
        events.evicted();
      },
      terminated: () => events.evicted(),
    }).catch(storageFailure);
    const replica = new Replica(database, account, events);
    await replica.refresh();
    return replica;
  }

  get state(): SyncState {
    return this.head.state;
  }

  get byKind(): Snapshot["byKind"] {
    if (this.regroup.size === 0) return this.grouped;
    for (const kind of this.regroup) this.grouped.delete(kind);
    for (const row of this.rows.values()) {
      if (this.regroup.has(row.kind)) append(this.grouped, row.kind, row);
    }
    this.regroup.clear();
    return this.grouped;
  }

  /** Takes in what other tabs have written. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      try {
        await this.catchUp(this.database.transaction(SYNCED));
      } catch (error) {
        storageFailure(error);
      }
    });
  }

  /** Writes what `decide` makes of the latest contents, and says whether it made anything. */
  commit(decide: (snapshot: Snapshot) => Patch | null): Promise<boolean> {
    return this.inTurn(async () => {
      const transaction = await this.begin().catch(storageFailure);
      const patch = decide(this);
      if (!patch) return false;
      const revision = this.head.revision + 1;
      const head = {
        state: patch.state ?? this.state,
        revision,
        dropped: patch.dropRows?.length ? revision : this.head.dropped,
      };
      await write(transaction, head, patch).catch(storageFailure);
      this.mirror(head, patch);
      this.events.changed(true);
      return true;
    });
  }

  async loadDrafts(): Promise<[string, Draft][]> {
    try {
      const { store } = this.database.transaction("drafts");
      const [keys, drafts] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return keys.map((key, at) => [key, drafts[at] as Draft]);
    } catch (error) {
      storageFailure(error);
    }
  }

  draftKeys(): Promise<string[]> {
    return this.database.getAllKeys("drafts").catch(storageFailure);
  }

  async saveDraft(key: string, value: Draft | null): Promise<void> {
    try {
      if (value === null) await this.database.delete("drafts", key);
      else await this.database.put("drafts", value, key);
    } catch (error) {
      storageFailure(error);
    }
  }

  close(): void {
    this.database.close();
  }

  /** Erases all but the unsent changes and the drafts, which nowhere else has, and closes. */
  async erase(): Promise<void> {
    await this.commit(clearAllButUnsent);
    const isEmpty = this.outbox.length + (await this.draftKeys()).length === 0;
    this.close();
    if (isEmpty) await deleteDB(this.database.name);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }

  private async begin(): Promise<Transaction<"readwrite">> {
    const transaction = this.database.transaction(SYNCED, "readwrite", { durability: "strict" });
    await this.catchUp(transaction);
    return transaction;
  }

  private async catchUp(transaction: Transaction<"readonly" | "readwrite">): Promise<void> {
    // A failure surfaces through the request that met it.
    transaction.done.catch(() => undefined);
    const head = await transaction.objectStore("head").get("head");
    if (!head || head.revision === this.head.revision) return;
    const afresh = this.head.revision === 0 || head.dropped > this.head.revision;
    const stored = transaction.objectStore("rows");
    const [rows, outbox] = await Promise.all([
      afresh
        ? stored.getAll()
        : stored.index("revision").getAll(IDBKeyRange.lowerBound(this.head.revision, true)),
      transaction.objectStore("outbox").getAll(),
    ]);
    if (afresh) [this.rows, this.grouped] = [new Map(), new Map()];
    this.outbox = outbox;
    this.mirror(head, { rows });
    this.events.changed(false);
  }

  private mirror(head: Head, patch: Patch): void {
    this.head = head;
    for (const row of patch.rows ?? []) {
      this.rows.set(rowKey(row), row);
      this.regroup.add(row.kind);
    }
    for (const key of patch.dropRows ?? []) {
      this.regroup.add(this.rows.get(key)?.kind ?? "");
      this.rows.delete(key);
    }
    if (!patch.queue?.length && !patch.unqueue?.length) return;
    const outbox = new Map(this.outbox.map((item) => [item.order, item]));
    for (const item of patch.unqueue ?? []) outbox.delete(item.order);
    for (const item of patch.queue ?? []) outbox.set(item.order, item);
    this.outbox = [...outbox.values()].sort((a, b) => a.order - b.order);
  }
}

async function write(transaction: Transaction<"readwrite">, head: Head, patch: Patch) {
  const rows = transaction.objectStore("rows");
  const outbox = transaction.objectStore("outbox");
  // Any failed request aborts the transaction, whose own error then names the cause.
  const issue = (request: Promise<unknown>) => request.catch(() => undefined);
  try {
    for (const row of patch.rows ?? []) {
      issue(rows.put({ ...row, revision: head.revision }, rowKey(row)));
    }
    for (const key of patch.dropRows ?? []) issue(rows.delete(key));
    for (const item of patch.unqueue ?? []) issue(outbox.delete(item.order));
    for (const item of patch.queue ?? []) issue(outbox.put(item));
    issue(transaction.objectStore("head").put(head, "head"));
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await transaction.done;
}

function storageFailure(cause: unknown): never {
  throw new StorageError(cause);
}
