/** The extension's own settings. They live in IndexedDB, since a content script, which shares
 * a process with its web page, can read chrome.storage.local. */

import { type IDBPDatabase, openDB } from "idb";
import type { Account } from "../../shared/model/rows";

export interface ServerConnection {
  server: string;
  account: Account;
  token: string;
}

interface Settings {
  connection: ServerConnection | null;
  /** Sites on which Postil shows nothing. */
  offSites: string[];
  /** Sites that the user opted in, beyond the manifest's. */
  addedSites: string[];
  /** Whether a PDF opens in Postil without being asked to. */
  alwaysRead: boolean;
  /** Keeps the ids of newly saved papers from being guessed. */
  salt: string | null;
}

const DEFAULTS: Settings = {
  connection: null,
  offSites: [],
  addedSites: [],
  alwaysRead: false,
  salt: null,
};
const FORMAT_VERSION = 1;
const TABLE = "settings";

let database: Promise<IDBPDatabase> | undefined;

function open(): Promise<IDBPDatabase> {
  database ??= openDB("extension-settings", FORMAT_VERSION, {
    upgrade: (fresh) => void fresh.createObjectStore(TABLE),
  });
  return database;
}

export async function readSetting<Key extends keyof Settings>(key: Key): Promise<Settings[Key]> {
  return (await (await open()).get(TABLE, key)) ?? DEFAULTS[key];
}

/** Reads and writes in one transaction, so that two quick changes both count. */
export async function changeSetting<Key extends keyof Settings>(
  key: Key,
  change: (current: Settings[Key]) => Settings[Key],
): Promise<Settings[Key]> {
  const transaction = (await open()).transaction(TABLE, "readwrite");
  const value = change((await transaction.store.get(key)) ?? DEFAULTS[key]);
  await Promise.all([transaction.store.put(value, key), transaction.done]);
  return value;
}
