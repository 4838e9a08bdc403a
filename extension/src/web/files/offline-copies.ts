/** The PDFs that were opened on this device, in a database of their own. They are only copies: a
 * failure to store one is no error, and the least recently opened make room for the next. */

import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from "idb";

export const OFFLINE_MEGABYTES = 500;

/** Each is by the PDF's hash. Uses stand apart so that opening a PDF does not write it again. */
interface Schema extends DBSchema {
  contents: { key: string; value: Blob };
  uses: { key: string; value: CopyUse };
  references: { key: string; value: unknown };
}

interface CopyUse {
  sha256: string;
  size: number;
  at: number;
}

const STORES = ["contents", "uses", "references"] as const;

/** The copies that do not fit in the budget beside those opened more recently. */
export function overBudget(uses: CopyUse[], budget: number): string[] {
  let total = 0;
  return uses
    .toSorted((a, b) => b.at - a.at)
    .flatMap(({ sha256, size }) => {
      total += size;
      return total > budget ? [sha256] : [];
    });
}

async function remove(database: IDBPDatabase<Schema>, choose: (uses: CopyUse[]) => string[]) {
  for (const sha256 of choose(await database.getAll("uses"))) {
    const transaction = database.transaction(STORES, "readwrite");
    const deletions = STORES.map((name) => transaction.objectStore(name).delete(sha256));
    await Promise.all([...deletions, transaction.done]);
  }
}

export class OfflineCopies {
  private readonly name: string;

  constructor(accountId: string) {
    this.name = `postil-pdfs-${accountId}`;
  }

  content(sha256: string): Promise<Blob | undefined> {
    return this.using((database) => database.get("contents", sha256));
  }

  /** Records an opening, and stores the content if it is new here. */
  keep(sha256: string, content: Blob): Promise<void> {
    return this.using(async (database) => {
      const use = { sha256, size: content.size, at: Date.now() };
      const others = (uses: CopyUse[]) => uses.filter((other) => other.sha256 !== sha256);
      await remove(database, (uses) => overBudget([use, ...others(uses)], OFFLINE_MEGABYTES * 1e6));
      await database.put("uses", use, sha256);
      if (!(await database.getKey("contents", sha256))) {
        await database
          .put("contents", content, sha256)
          .catch(() => database.delete("uses", sha256));
      }
    });
  }

  async references<T>(sha256: string): Promise<T | undefined> {
    if (!(await this.exists())) return undefined;
    return (await this.using((database) => database.get("references", sha256))) as T | undefined;
  }

  async keepReferences(sha256: string, references: unknown): Promise<void> {
    await this.using((database) => database.put("references", references, sha256));
  }

  async uses(): Promise<CopyUse[]> {
    return (
      ((await this.exists()) && (await this.using((database) => database.getAll("uses")))) || []
    );
  }

  /** Removes the copies of files that the account may no longer read. */
  async keepOnly(hashes: (string | null)[]): Promise<void> {
    if (!(await this.exists())) return;
    if (hashes.length === 0) return this.erase();
    const others = (uses: CopyUse[]) =>
      uses.map(({ sha256 }) => sha256).filter((sha256) => !hashes.includes(sha256));
    await this.using((database) => remove(database, others));
  }

  erase(): Promise<void> {
    return deleteDB(this.name).catch(console.warn);
  }

  private async exists(): Promise<boolean> {
    const databases = await indexedDB.databases().catch(() => []);
    return databases.some(({ name }) => name === this.name);
  }

  private async using<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>) {
    let database: IDBPDatabase<Schema> | undefined;
    try {
      database = await openDB<Schema>(this.name, 1, {
        upgrade(created) {
          for (const name of STORES) created.createObjectStore(name);
        },
      });
      return await work(database);
    } catch (error) {
      console.warn(error);
      return undefined;
    } finally {
      database?.close();
    }
  }
}
