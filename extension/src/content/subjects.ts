/** Reads the page's papers, and asks what the account has on each. */

import type { Scope } from "../anchor/page-text";
import { pagePaper } from "../sites/claims";
import { identify, namesPaper } from "../sites/identifiers";
import { type Reading, readPage } from "../sites/read-page";
import type { PagePaper, Standing } from "./messages";
import { mapInSlices } from "./slices";
import { ask } from "./worker";

const PROBES_PER_MESSAGE = 1000;

/** One paper on the page. */
export interface Subject {
  paper: PagePaper;
  /** Equal for equal probes. */
  key: string;
  abstract: Scope | null;
  /** Its place among many. Null for the paper that the whole page is about. */
  entry: { label: Scope; row: Scope } | null;
}

/** The first paper that was read at the latest address. */
let arrival: { identifier: string | null; paper: PagePaper } | undefined;

/** After a navigation without a reload, the last paper may still be on show. Its title must not
 * be saved under the next one's identifier. */
function withoutLeftovers(reading: Reading): Reading {
  const { paper } = reading;
  const identifier = identify(location.href);
  if (!paper?.claim || identifier === arrival?.identifier) return reading;
  const { title, pdf_url } = paper.claim;
  if (!arrival || title !== arrival.paper.claim?.title || identify(pdf_url ?? "") === identifier) {
    arrival = { identifier, paper };
    return reading;
  }
  // Another tab of the same paper may have an address of its own, but not an identifier.
  return namesPaper(identifier)
    ? { paper: pagePaper({ url: location.href }), abstract: null, listed: [] }
    : { ...reading, paper: arrival.paper };
}

export async function readSubjects(): Promise<Subject[]> {
  if (!document.body) return [];
  const { paper, abstract, listed } = withoutLeftovers(readPage(document, location.href));
  const keyed = (subject: Omit<Subject, "key">) => ({
    ...subject,
    key: JSON.stringify(subject.paper.probe),
  });
  if (paper) return [keyed({ paper, abstract, entry: null })];
  return mapInSlices(listed, (entry) => keyed({ ...entry.read(), entry }));
}

export type Standings = Map<string, Standing | null>;

/** Asks only about the subjects that are not `known`. Null while Postil is off for this site. */
export async function standingsOf(
  subjects: Subject[],
  known: Standings | null,
): Promise<Standings | null> {
  const standings: Standings = new Map(subjects.map(({ key }) => [key, known?.get(key) ?? null]));
  const unknown = subjects.filter(({ key }) => !known?.has(key));
  for (let start = 0; start < unknown.length; start += PROBES_PER_MESSAGE) {
    const batch = unknown.slice(start, start + PROBES_PER_MESSAGE);
    const answers = await ask("page.standings", { probes: batch.map(({ paper }) => paper.probe) });
    if (!answers) return null;
    for (const [index, { key }] of batch.entries()) standings.set(key, answers[index] ?? null);
  }
  return standings;
}
