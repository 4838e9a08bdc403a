import type { Client, Library, Method, SyncStatus } from "../model/client";
import type { Draft } from "../model/drafts";
import { parseQuery } from "../model/filters";
import type { Change } from "../model/mutations";
import type { Account, Paper } from "../model/rows";
import { Answers } from "./answers";
import { Drafts } from "./drafts";
import { noteMatches, paperMatches } from "./filtering";
import { type Endpoint, request } from "./http";
import { type LiveQuery, LocalLibrary } from "./library";
import { enqueue, settle } from "./outbox";
import { listenForPokes } from "./pokes";
import { Remote } from "./protocol";
import { Replica, StorageError } from "./replica";
import { nicknamed, noteIndex, paperIndex, titledNotes } from "./search";
import { withSeenText } from "./seen-text";
import { Syncer } from "./syncer";
import { Tabs } from "./tabs";
import { exportNotes, exportOutbox } from "./unsent";

type Query = (...args: unknown[]) => unknown;
const LIVE_QUERIES: string[] = [
  "status",
  "drafts",
  "searchPapers",
  "searchNotes",
] satisfies LiveQuery[];
/** Drafts change with each key. Views hear of it when the typing pauses. */
const TYPING_PAUSE_MS = 250;

const SIGN_OUT_PATIENCE_MS = 5000;

const databaseOf = (accountId: string) => `postil-${accountId}`;

export interface StoreOptions extends Endpoint {
  account: Account;
  /** By default named for the account alone, so that it outlives any address or token. */
  database?: string;
  /** With true, the store syncs only when sync() is called. */
  manual?: boolean;
}

/** Opens the account's data on this device at once, and syncs in the background. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const name = options.database ?? databaseOf(options.account.id);
  let store: Store | undefined;
  const replica = await Replica.open(name, options.account, {
    changed: (here) => store?.replicaChanged(here),
    evicted: () => store?.evicted(),
  });
  store = new Store(options, replica, name);
  if (!options.manual) store.sync();
  return store;
}

/** Erases the copy of an account whose store is not open, except for unsent work. */
export async function eraseStore(id: string): Promise<void> {
  const unheard = { changed() {}, evicted() {} };
  const replica = await Replica.open(databaseOf(id), { id, name: "", admin: false }, unheard);
  await replica.erase();
}

/** Whether the work succeeded soon enough. Signing out must not wait for a server that hangs. */
function briefly(work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(resolve, SIGN_OUT_PATIENCE_MS, false);
    work.then(
      () => resolve(true),
      () => resolve(false),
    );
  });
}

export class Store implements Client {
  private readonly syncer: Syncer;
  private readonly tabs: Tabs;
  private readonly storedDrafts: Drafts;
  private typingPause: ReturnType<typeof setTimeout> | undefined;
  private readonly subscribers = new Set<() => void>();
  private readonly indexes = { papers: paperIndex(), notes: noteIndex() };
  private cached: LocalLibrary | null = null;
  private isBehindReplica = false;
  private readonly answers = new Answers();
  private listeners = 0;
  private announcing = false;
  private storageProblem: string | null = null;

  constructor(
    private readonly options: StoreOptions,
    private readonly replica: Replica,
    name: string,
  ) {
    this.storedDrafts = new Drafts(replica);
    const remote = new Remote(options, options.account.id);
    this.syncer = new Syncer(replica, remote, !options.manual, () => {
      const { syncing, health } = this.syncer;
      if (this.tabs.leading && !syncing) this.tabs.tell({ type: "health", health });
      this.announce();
    });
    this.tabs = new Tabs(name, {
      // If the read fails, the next round of sync meets the same failure and reports it.
      wrote: () => replica.refresh().catch(() => undefined),
      drafted: () => {
        this.storedDrafts.forget();
        this.announceAfterTyping();
      },
      health: (health) => {
        this.syncer.health = health;
        this.announce();
      },
      lead: () => listenForPokes(options, () => this.sync()),
    });
  }

  async query<K extends keyof Library>(
    name: K,
    ...args: Parameters<Library[K]>
  ): Promise<ReturnType<Library[K]>> {
    const question = JSON.stringify([name, args]);
    const ask = (source: unknown) => (source as Record<K, Query>)[name](...args);
    if (LIVE_QUERIES.includes(name)) {
      return this.answers.keep(question, await ask(this)) as ReturnType<Library[K]>;
    }
    const { library } = this;
    return this.answers.current(question, () => ask(library)) as ReturnType<Library[K]>;
  }

  async mutate(changes: Change[], papers: Paper[] = []): Promise<Change[]> {
    if (changes.length === 0) return [];
    const asked = changes.map((change) => withSeenText(change, () => this.library.tables));
    let undo: Change[] = [];
    const stored = this.replica.commit((snapshot) => {
      const patch = enqueue(snapshot, asked, papers);
      undo = patch.undo;
      return patch;
    });
    await this.storing(stored);
    if (!this.options.manual) this.sync();
    return undo;
  }

  subscribe(listener: () => void): () => void {
    this.subscribers.add(listener);
    return () => this.subscribers.delete(listener);
  }

  request<T>(method: Method, path: string, body?: unknown): Promise<T> {
    return request<T>(this.options, method, path, body);
  }

  /** Never rejects: the status says how it went. */
  sync(): Promise<void> {
    return this.syncer.sync();
  }

  async settleUnsent(id: string, choice: "retry" | "discard"): Promise<void> {
    await this.storing(this.replica.commit((snapshot) => settle(snapshot, id, choice)));
    if (choice === "retry" && !this.options.manual) this.sync();
  }

  drafts() {
    return this.storedDrafts.all(this.library.tables);
  }

  async saveDraft(id: string, draft: Draft | null): Promise<void> {
    await this.storing(this.storedDrafts.save(id, draft, this.library.tables));
    this.tabs.tell({ type: "drafted" });
    this.announceAfterTyping();
  }

  async exportUnsent(): Promise<string> {
    const unsent = exportOutbox(this.replica.outbox, await this.drafts());
    if (this.syncer.health.connection !== "signed_out") return unsent;
    // A restore can take the account itself away, and then this device has the only copy.
    const { library } = this;
    const notes = library.notes({ authorId: this.options.account.id });
    const titleOf = (note: { paper_id: string }) =>
      library.tables.paper(note.paper_id)?.title ?? null;
    return `${unsent}\n${exportNotes(notes, titleOf)}`;
  }

  /** Stays live, by pokes, until the function that it returns is called. For open views. */
  listen(): () => void {
    const stop = new AbortController();
    const on = (event: string, act: () => void) =>
      globalThis.addEventListener?.(event, act, { signal: stop.signal });
    on("online", () => this.sync());
    on("pagehide", () => this.tabs.withdraw());
    on("pageshow", () => this.tabs.compete());
    if (this.listeners++ === 0) this.tabs.compete();
    return () => {
      if (stop.signal.aborted) return;
      stop.abort();
      if (--this.listeners === 0) this.tabs.withdraw();
    };
  }

  close(): void {
    clearTimeout(this.typingPause);
    this.syncer.stop();
    this.tabs.close();
    this.replica.close();
  }

  /** Ends the session, closes the store, and says whether the server heard of it. The account's
   * copy is erased, except for unsent work, only if the server surely has the rest. */
  async signOut(): Promise<boolean> {
    if (this.syncer.health.connection === "connecting") await briefly(this.sync());
    // A restore ends every session, and this device may then hold the only copy of some work.
    const level = this.syncer.health.connection === "online";
    const ended = await briefly(this.request("DELETE", "/session"));
    this.syncer.stop();
    this.tabs.tell({ type: "health", health: { connection: "signed_out", problem: null } });
    if (level && ended) await this.replica.erase().catch(() => undefined);
    this.close();
    return ended;
  }

  replicaChanged(here: boolean): void {
    this.isBehindReplica = true;
    if (here) this.tabs.tell({ type: "wrote" });
    this.announce();
  }

  evicted(): void {
    this.syncer.stop();
    this.tabs.withdraw();
    const problem = "Postil’s data on this device was cleared or upgraded. Reload to go on.";
    this.syncer.health = { ...this.syncer.health, problem };
    this.announce();
  }

  private get library(): LocalLibrary {
    if (this.isBehindReplica) this.cached?.update(this.replica);
    this.isBehindReplica = false;
    this.cached ??= new LocalLibrary(this.replica);
    return this.cached;
  }

  status(): SyncStatus {
    const { health, syncing, progress } = this.syncer;
    const count = (stage: string) => this.replica.outbox.filter((i) => i.stage === stage).length;
    return {
      connection: health.connection,
      syncing,
      pending: count("waiting"),
      unsent: count("refused"),
      progress,
      problem: this.storageProblem ?? health.problem,
    };
  }

  async searchPapers(query: string, limit: number) {
    const { words, filters } = parseQuery(query, this.library.knownTags());
    if (words) await this.indexes.papers.update(this.library.tables.papers.contents);
    const { library } = this;
    const ids = words
      ? [...new Set([...nicknamed(library.tables, words), ...this.indexes.papers.search(words)])]
      : library.papersMatching(filters);
    return (ids ?? [])
      .flatMap((id) => library.holding(id) ?? [])
      .filter((held) => paperMatches(held, filters))
      .slice(0, limit);
  }

  async searchNotes(query: string, limit: number) {
    const { words, filters } = parseQuery(query, this.library.knownTags());
    if (words) await this.indexes.notes.update(titledNotes(this.library.tables));
    const { library } = this;
    const notes = words
      ? this.indexes.notes.search(words).flatMap((id) => library.tables.notes.get(id) ?? [])
      : library.notes({});
    return notes
      .filter((note) => library.isLive(note))
      .filter(
        (note) => !filters.length || noteMatches(note, library.holding(note.paper_id), filters),
      )
      .slice(0, limit)
      .map((note) => library.noteView(note));
  }

  private async storing(write: Promise<unknown>): Promise<void> {
    const before = this.storageProblem;
    try {
      await write;
      this.storageProblem = null;
    } catch (error) {
      if (error instanceof StorageError) this.storageProblem = error.message;
      throw error;
    } finally {
      if (this.storageProblem !== before) this.announce();
    }
  }

  private announceAfterTyping(): void {
    clearTimeout(this.typingPause);
    this.typingPause = setTimeout(() => this.announce(), TYPING_PAUSE_MS);
  }

  /** Outside the transaction that made the change, and once for several in a row. */
  private announce(): void {
    if (this.announcing) return;
    this.announcing = true;
    queueMicrotask(() => {
      this.announcing = false;
      for (const subscriber of [...this.subscribers]) subscriber();
    });
  }
}
