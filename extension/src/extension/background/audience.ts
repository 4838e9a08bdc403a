/** The team that a tab's new highlights go to. The page's script knows only that there is one. */

import { requireSession } from "./session";
import { command } from "./tabs";

const keyOf = (tabId: number) => `audience:${tabId}`;

export async function chooseAudience(tabId: number, teamId: string | null): Promise<void> {
  await chrome.storage.session.set({ [keyOf(tabId)]: teamId });
  await command(tabId, "tab.audience", { shared: teamId !== null });
}

/** Null once the account has left it. */
export async function chosenTeam(tabId: number): Promise<string | null> {
  const chosen = (await chrome.storage.session.get(keyOf(tabId)))[keyOf(tabId)];
  const spaces = await (await requireSession()).store.query("spaces");
  return spaces.find(({ id }) => id === chosen)?.id ?? null;
}
