/** Where the content script runs by itself, and where it is switched off. */

import paperSites from "../../shared/sites/matches.json";
import { hostOf, isOnSite, patternFor, siteOfPattern } from "../platform/address";
import type { SiteSetting } from "../platform/view-messages";
import { changeSetting, readSetting } from "./settings";
import { inject } from "./tabs";

const SCRIPT_ID = "added-sites";

export async function listSites(): Promise<SiteSetting[]> {
  const [off, added] = await Promise.all([readSetting("offSites"), readSetting("addedSites")]);
  const builtIn = paperSites.map(siteOfPattern);
  const isSubdomain = (name: string) =>
    builtIn.some((other) => other !== name && isOnSite(name, other));
  return [...builtIn.filter((name) => !isSubdomain(name)), ...added].map((name) => ({
    name,
    on: !off.includes(name),
    added: added.includes(name),
  }));
}

export async function isSwitchedOff(host: string | null): Promise<boolean> {
  const off = await readSetting("offSites");
  return host !== null && off.some((site) => isOnSite(host, site));
}

/** The host of an address, if Postil does not run there by itself. */
export async function unallowedHost(url: string | undefined): Promise<string | null> {
  const host = url?.startsWith("http") ? hostOf(url) : null;
  const isAllowed = (await listSites()).some(({ name, added }) =>
    added ? name === host : isOnSite(host ?? "", name),
  );
  return isAllowed ? null : host;
}

export async function switchSites(names: string[], on: boolean): Promise<void> {
  await changeSetting("offSites", (off) => [
    ...off.filter((name) => !names.includes(name)),
    ...(on ? [] : names),
  ]);
}

let registering: Promise<void> = Promise.resolve();

/** Makes the added sites those that the browser grants. The grant is the record, because the
 * browser's prompt closes the popup that asked, and the user can withdraw it at any time. */
export function followPermissions(): Promise<void> {
  registering = registering.then(registerGranted, registerGranted);
  return registering;
}

async function registerGranted(): Promise<void> {
  const { origins = [] } = await chrome.permissions.getAll();
  const builtIn = paperSites.map(siteOfPattern);
  const added = [...new Set(origins.map(siteOfPattern))].filter(
    (name) => /^[\w.-]+$/.test(name) && !builtIn.includes(name),
  );
  await changeSetting("addedSites", () => added);
  await chrome.scripting.unregisterContentScripts();
  const matches = added.map(patternFor);
  if (matches.length > 0) {
    await chrome.scripting.registerContentScripts([
      { id: SCRIPT_ID, matches, js: ["content.js"], runAt: "document_end" },
    ]);
  }
  // Pages that were open before the install, the update or the grant need no reload.
  const open = await chrome.tabs.query({ url: [...paperSites, ...matches], status: "complete" });
  for (const { id } of open) if (id !== undefined) void inject(id);
}
