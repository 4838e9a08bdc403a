/** Connecting to a server: ask it, open its approval page, and wait for the token. */

import { ApiError } from "../../shared/model/api-error";
import type { Account } from "../../shared/model/rows";
import { request, send } from "../../shared/store/http";
import { serverCandidates } from "../platform/address";
import { isFirefox } from "../platform/side-panel";
import type { Pairing } from "../platform/view-messages";
import { connect, currentSession } from "./session";
import { tellViews } from "./views";

type Waiting = Pairing & { secret: string };
type Outcome = { status: "pending" } | { status: "approved"; token: string; account: Account };

const POLL_MS = 1000;
const PROBE_MS = 8000;
const SYSTEMS: Record<string, string> = { mac: "macOS", win: "Windows", cros: "ChromeOS" };

let polling = false;

/** In session storage, so that the wait outlives the popup and the worker. */
async function waiting(): Promise<Waiting | null> {
  return ((await chrome.storage.session.get("pairing")).pairing as Waiting | undefined) ?? null;
}

async function setWaiting(pairing: Waiting | null): Promise<void> {
  await chrome.storage.session.set({ pairing });
  tellViews("setup");
}

export async function currentPairing(): Promise<Pairing | null> {
  const pairing = await waiting();
  if (!pairing) return null;
  const { secret: _, ...shown } = pairing;
  return shown;
}

export const cancelPairing = () => setWaiting(null);

async function findServer(address: string): Promise<string> {
  const candidates = serverCandidates(address);
  for (const server of candidates) {
    const about = await send({ server }, "GET", "/server", undefined, AbortSignal.timeout(PROBE_MS))
      .then((reply) => reply.json())
      .catch(() => null);
    if (about?.name === "postil") return server;
  }
  const { host } = new URL(candidates[0] as string);
  throw new Error(
    `No Postil server answers at ${host}. Check the address and its port, and that the server is running.`,
  );
}

async function deviceName(): Promise<string> {
  const { os } = await chrome.runtime.getPlatformInfo();
  const chromium = navigator.userAgent.includes("Edg/") ? "Edge" : "Chrome";
  return `${isFirefox ? "Firefox" : chromium} extension on ${SYSTEMS[os] ?? "Linux"}`;
}

/** A new address is approved like the first, so that a mistyped one is never sent the token. */
export async function beginPairing(address: string): Promise<void> {
  const server = await findServer(address);
  const { secret, code } = await request<{ secret: string; code: string }>(
    { server },
    "POST",
    "/pairings",
    { name: await deviceName() },
  );
  const approveUrl = `${server}/connect#${encodeURIComponent(code)}`;
  await setWaiting({ server, secret, code, approveUrl });
  void awaitApproval();
  await chrome.tabs.create({ url: approveUrl });
}

export async function awaitApproval(): Promise<void> {
  if (polling) return;
  polling = true;
  try {
    for (let pairing = await waiting(); pairing && !pairing.failure; pairing = await waiting()) {
      if (!(await claim(pairing))) await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
  } finally {
    polling = false;
  }
}

/** True once the request is settled, either way. */
async function claim(pairing: Waiting): Promise<boolean> {
  const { server, secret } = pairing;
  const outcome = await request<Outcome>({ server }, "POST", "/pairings/claim", { secret }).catch(
    (error: ApiError) => error,
  );
  if ((await waiting())?.secret !== secret) return true;
  if (outcome instanceof ApiError) {
    if (outcome.status !== 404) return false;
    await setWaiting({ ...pairing, failure: "The request was not approved in time. Try again." });
    return true;
  }
  if (outcome.status === "pending") return false;
  const before = await currentSession();
  await connect({ server, token: outcome.token, account: outcome.account });
  await setWaiting(null);
  if (before) {
    // One account means one server, which may have moved. If this fails, Devices still lists it.
    const issuer = before.account.id === outcome.account.id ? server : before.server;
    request({ server: issuer, token: before.token }, "DELETE", "/session").catch(() => {});
  }
  return true;
}
