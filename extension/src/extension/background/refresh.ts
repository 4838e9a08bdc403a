/** Carries a change in the library to the badges and the open web pages. */

import { updateBadges } from "./badge";
import { currentSession } from "./session";
import { refreshPages } from "./tabs";

const SETTLE_MS = 50;

let due = false;
let shown = { library: [] as unknown[], problem: "" };

export async function refreshEverything(): Promise<void> {
  await Promise.all([updateBadges(), refreshPages()]);
}

/** The store also reports each round of sync. A page of 3,000 papers need not hear of those. */
async function refreshIfChanged(): Promise<void> {
  const store = (await currentSession())?.store;
  const library = await Promise.all([store?.query("saved"), store?.query("notes", {})]);
  const status = store?.status();
  const problem = `${status?.connection === "signed_out"} ${status?.unsent}`;
  const before = shown;
  shown = { library, problem };
  if (library.some((answer, index) => answer !== before.library[index])) await refreshEverything();
  else if (problem !== before.problem) await updateBadges();
}

export function refreshSoon(): void {
  if (due) return;
  due = true;
  setTimeout(() => {
    due = false;
    void refreshIfChanged();
  }, SETTLE_MS);
}
