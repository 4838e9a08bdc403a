/** From what a page says of a paper to the paper itself. */

import { setStatus } from "../../shared/model/changes";
import { provisionalPaper } from "../../shared/model/claims";
import type { Holding, PaperProbe } from "../../shared/model/client";
import { draftOf } from "../../shared/model/drafts";
import { cleanUrl } from "../../shared/model/identifiers";
import { newId } from "../../shared/model/ids";
import type { Colour, NoteSource, Paper, Quote } from "../../shared/model/rows";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import { wholeClaim } from "../../shared/sites/citation";
import type { Store } from "../../shared/store";
import { highlightChange } from "../../shared/ui/notes/highlight-change";
import { mutateOn, type ResolvedPaper } from "../platform/resolved-paper";
import { fillIn } from "./fill-in";
import { requireSession, type Session } from "./session";
import { changeSetting, readSetting } from "./settings";

/** A server that is out of reach must not hold up a highlight for longer than this. */
const SERVER_PATIENCE_MS = 1500;
/** The server may learn of a paper, so its "no" is soon forgotten. */
const MISS_LASTS_MS = 30_000;
const UNKNOWN = "This page does not say which paper it is. Look it up by its title instead.";
const UNKNOWN_OFFLINE =
  "This paper is not on this device, and your Postil server cannot be asked. Open the toolbar button to see why.";

/** The server's answers by store and probe, so that one visit asks once. */
const answers = new WeakMap<Store, Map<string, Promise<Paper | null>>>();

/** Asks the server, which matches more loosely than the device can, and stores nothing. */
export function recogniseOnServer(store: Store, probes: PaperProbe[]): Promise<(Paper | null)[]> {
  const known = answers.get(store) ?? new Map<string, Promise<Paper | null>>();
  answers.set(store, known);
  const fresh = probes.filter((probe) => !known.has(JSON.stringify(probe)));
  if (fresh.length > 0) {
    const reply = store.request<{ papers: (Paper | null)[] }>("POST", "/papers/recognise", {
      probes: fresh,
    });
    fresh.forEach((probe, index) => {
      const key = JSON.stringify(probe);
      const answer = reply.then(({ papers }) => papers[index] ?? null);
      const forget = () => known.delete(key);
      answer.then((paper) => paper || setTimeout(forget, MISS_LASTS_MS), forget);
      known.set(key, answer);
    });
  }
  return Promise.all(probes.map((probe) => known.get(JSON.stringify(probe)) ?? null));
}

export async function holdingOf(store: Store, probe: PaperProbe): Promise<Holding | null> {
  const [holding] = await store.query("recognise", [probe]);
  if (holding) return holding;
  const asked = answers.get(store)?.get(JSON.stringify(probe));
  // An answer that is still on its way loses the race.
  const paper = await Promise.race([asked, null]).catch(() => null);
  return paper ? store.query("holding", paper.id) : null;
}

/** The same page always gives the same id, so that saving twice is harmless and drafts last. */
async function idFor({ account }: Session, probe: PaperProbe): Promise<string> {
  const salt =
    (await readSetting("salt")) ?? (await changeSetting("salt", (kept) => kept ?? newId()));
  const text = JSON.stringify([salt, account.id, probe.identifiers, probe.title ?? probe.abstract]);
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest, 0, 10), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** Null if nobody knows the paper. Throws if only the server could say, and it cannot be asked. */
export async function resolvePaper(found: ScrapedPaper): Promise<ResolvedPaper | null> {
  const { probe } = found;
  const claim = wholeClaim(found);
  const session = await requireSession();
  const { store } = session;
  const pageId = await idFor(session, probe);
  const held = (await holdingOf(store, probe)) ?? (await store.query("holding", pageId));
  if (held) return { paper: held.paper, claim: null, pageId };
  const asking = recogniseOnServer(store, [probe]).then(([paper]) => paper ?? null);
  if (!claim) {
    const paper = await asking.catch(() => Promise.reject(new Error(UNKNOWN_OFFLINE)));
    return paper && { paper, claim: null, pageId };
  }
  const giveUp = new Promise<null>((done) => setTimeout(done, SERVER_PATIENCE_MS, null));
  const paper = await Promise.race([asking.catch(() => null), giveUp]);
  if (paper) return { paper, claim: null, pageId };
  const full = { ...claim, links: [...new Set([...claim.links, ...(probe.identifiers ?? [])])] };
  return { paper: provisionalPaper(pageId, full), claim: full, pageId };
}

export async function requirePaper(found: ScrapedPaper | null): Promise<ResolvedPaper> {
  const resolved = found && (await resolvePaper(found));
  if (!resolved) throw new Error(UNKNOWN);
  return resolved;
}

/** If it was saved already, its reading status stays as it is. */
export async function saveScrapedPaper(
  found: ScrapedPaper | null,
): Promise<{ paperId: string; isNew: boolean }> {
  const { store } = await requireSession();
  const resolved = await requirePaper(found);
  const { id } = resolved.paper;
  const isNew = !(await store.query("holding", id))?.reading;
  if (isNew) await mutateOn(store, resolved, [setStatus(id, "to_read")]);
  await fillIn(store, found);
  return { paperId: id, isNew };
}

/** Makes a note that has only a quote. It is private unless a team is given. */
export async function addQuote(
  found: ScrapedPaper | null,
  wanted: { quote: Quote; source?: NoteSource; colour: Colour | null; teamId?: string },
): Promise<{ id: string; isFirst: boolean }> {
  const { teamId, ...highlight } = wanted;
  const { store, account } = await requireSession();
  const resolved = await requirePaper(found);
  const paperId = resolved.paper.id;
  const notes = await store.query("notesOn", paperId);
  const { id, change } = highlightChange(
    { ...highlight, accountId: account.id, paperId, spaceId: teamId, shared: !!teamId },
    notes,
  );
  await mutateOn(store, resolved, [change]);
  return { id, isFirst: !notes.some((note) => note.quote && note.author_id === account.id) };
}

/** Like `addQuote`, but if nobody knows the paper yet, the quote waits as the draft of a note on
 * it, and the result is null. */
export async function keepQuote(
  found: ScrapedPaper | null,
  quote: Quote,
  page: { title?: string; url?: string },
): Promise<string | null> {
  if (!found) throw new Error(UNKNOWN);
  const url = page.url && cleanUrl(page.url, page.url);
  const source = url ? ({ type: "web", url } as const) : undefined;
  if (await resolvePaper(found).catch(() => null)) {
    return (await addQuote(found, { quote, source, colour: null })).id;
  }
  const session = await requireSession();
  const id = await idFor(session, found.probe);
  const unknown = { authors: [], abstract: null, venue: null, year: null, pdf_url: null };
  const named = { title: page.title ?? null, url: page.url ?? null };
  const paper = provisionalPaper(id, {
    ...unknown,
    ...named,
    links: found.probe.identifiers ?? [],
  });
  const draft = { ...draftOf({ space_id: session.account.id }), quote, source, paper };
  await session.store.saveDraft(`note-new:${id}#${newId()}`, draft);
  return null;
}
