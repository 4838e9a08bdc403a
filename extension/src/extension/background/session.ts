/** The connected account's store. It opens at its first use, since the worker starts often. */

import { openStore, type Store } from "../../shared/store";
import { changeSetting, readSetting, type ServerConnection } from "./settings";
import { hasOpenView, tellViews } from "./views";

export interface Session extends ServerConnection {
  store: Store;
}

const NOT_CONNECTED = "Postil is not connected yet. Click its toolbar button to connect it.";

let opening: Promise<Session | null> | undefined;
let stopListening: (() => void) | undefined;
const watchers: (() => void)[] = [];

/** Calls back when the library, the state of sync or the connection itself has changed. */
export function onSessionChange(watcher: () => void): void {
  watchers.push(watcher);
}

function changed(): void {
  tellViews("library");
  for (const watcher of watchers) watcher();
}

async function open(): Promise<Session | null> {
  const connection = await readSetting("connection");
  if (!connection) return null;
  const store = await openStore(connection);
  store.subscribe(changed);
  return { ...connection, store };
}

export function currentSession(): Promise<Session | null> {
  opening ??= open().catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

export async function requireSession(): Promise<Session> {
  const session = await currentSession();
  if (!session) throw new Error(NOT_CONNECTED);
  return session;
}

/** The stream of live changes is held only while someone is looking. */
export async function followViews(): Promise<void> {
  const session = await currentSession();
  if (session && hasOpenView()) {
    stopListening ??= session.store.listen();
    void session.store.sync();
  } else {
    stopListening?.();
    stopListening = undefined;
  }
}

/** Calls that arrive meanwhile wait for the new session, so none reaches a closed store. */
async function replaceSession(next: ServerConnection | null, end: (store: Store) => unknown) {
  const previous = currentSession();
  opening = (async () => {
    const session = await previous;
    stopListening?.();
    stopListening = undefined;
    if (session) await end(session.store);
    await changeSetting("connection", () => next);
    return open();
  })();
  await opening.catch((error) => {
    opening = undefined;
    throw error;
  });
  await followViews();
  tellViews("setup");
  changed();
}

/** The store is named for the account alone, so a new address or token finds the same outbox,
 * and another account never does. */
export function connect(connection: ServerConnection): Promise<void> {
  return replaceSession(connection, (store) => store.close());
}

export function signOut(): Promise<void> {
  return replaceSession(null, (store) => store.signOut());
}
