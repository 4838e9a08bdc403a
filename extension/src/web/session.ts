/** Who is signed in, and their open store. */

import { signal } from "@preact/signals";
import { ApiError } from "../shared/model/api-error";
import type { Account } from "../shared/model/rows";
import { eraseStore, openStore, type Store } from "../shared/store";
import { type Endpoint, request } from "../shared/store/http";
import { deviceSetting } from "./device-settings";
import { OfflineCopies } from "./files/offline-copies";
import { navigate } from "./router";

type Session =
  | { state: "starting" }
  | { state: "signed_out" }
  | { state: "failed"; error: unknown }
  | { state: "open"; account: Account; store: Store; stopListening(): void };

const YEAR = 365 * 24 * 3600;

export const THIS_SERVER: Endpoint = { server: "" };
export const session = signal<Session>({ state: "starting" });

/** Lets the app open without waiting for the server, and tells other tabs of a change. */
const lastAccount = deviceSetting<Account | null>("account", null);

let opening: Promise<void> = Promise.resolve();

function replace(next: Session): void {
  const old = session.peek();
  session.value = next;
  if (old.state !== "open") return;
  old.stopListening();
  old.store.close();
}

function openAccountId(): string | undefined {
  const now = session.peek();
  return now.state === "open" ? now.account.id : undefined;
}

export function startSession(account: Account): Promise<void> {
  opening = opening.then(async () => {
    try {
      const store = await openStore({ ...THIS_SERVER, account });
      replace({ state: "open", account, store, stopListening: store.listen() });
      lastAccount.value = account;
    } catch (error) {
      replace({ state: "failed", error });
    }
  });
  return opening;
}

/** If the answer is a revocation, a copy that no open store will clear is cleared here. */
async function askWhoIsSignedIn(): Promise<Account> {
  try {
    return await request<Account>(THIS_SERVER, "GET", "/me");
  } catch (error) {
    const revoked = error instanceof ApiError && error.revokedAccountId;
    opening = opening.then(async () => {
      if (revoked) await new OfflineCopies(revoked).erase();
      if (revoked && revoked !== openAccountId()) await eraseStore(revoked).catch(() => undefined);
    });
    await opening;
    throw error;
  }
}

export async function resumeSession(): Promise<void> {
  const remembered = lastAccount.peek();
  if (remembered && !openAccountId()) await startSession(remembered);
  const before = session.peek();
  try {
    const account = await askWhoIsSignedIn();
    if (session.peek() === before && account.id !== openAccountId()) await startSession(account);
  } catch (error) {
    const refused = error instanceof ApiError && error.status === 401;
    // An open store stays open either way: it may hold the only copy of some work.
    if (session.peek() !== before || before.state === "open") return;
    replace(refused ? { state: "signed_out" } : { state: "failed", error });
  }
}

/** Shows the sign-in form at the present address. The device keeps the account's data. */
export function askToSignIn(): void {
  replace({ state: "signed_out" });
}

export async function signOut(): Promise<void> {
  const now = session.peek();
  if (now.state === "open" && !(await now.store.signOut())) {
    // A page cannot remove the session's cookie. The server ends the session when it sees this one.
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain http.
    document.cookie = `postil_signed_out_${now.account.id}=1; path=/; max-age=${YEAR}; samesite=lax`;
  }
  replace({ state: "signed_out" });
  if (now.state === "open") void new OfflineCopies(now.account.id).erase();
  lastAccount.value = null;
  navigate("/", { replace: true });
}

// Completes a sign-out that was made offline.
addEventListener("online", () => {
  if (session.peek().state === "signed_out") askWhoIsSignedIn().catch(() => undefined);
});

// Tabs share one cookie, so they follow each other in and out.
addEventListener("storage", () => {
  const account = lastAccount.peek();
  if (session.peek().state === "starting" || account?.id === openAccountId()) return;
  if (account) startSession(account);
  else askToSignIn();
});
