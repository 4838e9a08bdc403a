/** From what a page mentions to the library's papers. */

import { ApiError } from "../../shared/model/api-error";
import type { Client } from "../../shared/model/client";
import { identify, namesPaper } from "../../shared/model/identifiers";
import type { PaperClaim } from "../../shared/model/mutations";
import type { Paper } from "../../shared/model/rows";
import type { MentionedPaper } from "../platform/page-messages";

export const LOOKUPS_AT_ONCE = 25;
/** A batch waits its turn behind imports and exports, which a citation's card cannot. */
const SINGLE_LOOKUPS = 10;

export interface Matched {
  /** Null unless it is sure. */
  paper: Paper | null;
  /** The server was out of reach, so only the device was asked, and only about links. */
  offline: boolean;
}

async function askServer(client: Client, works: MentionedPaper[]): Promise<(Paper | null)[]> {
  type Answer = { match: Paper | null };
  const texts = works.map(({ query }) => query);
  if (texts.length <= SINGLE_LOOKUPS) {
    const ask = (text: string) => client.request<Answer>("POST", "/lookup", { text });
    return (await Promise.all(texts.map(ask))).map(({ match }) => match);
  }
  const { results } = await client.request<{ results: Answer[] }>("POST", "/lookup/batch", {
    texts,
  });
  return results.map(({ match }) => match);
}

export async function matchWorks(client: Client, works: MentionedPaper[]): Promise<Matched[]> {
  const found = await askServer(client, works).catch((error) => {
    if (error instanceof ApiError && error.status === 0) return null;
    throw error;
  });
  // The server passes over plain addresses in a reference, and a saved web page has no other.
  const probes = works.map(({ links }) => {
    const identifiers = links.flatMap((link) => identify(link) ?? []);
    return { identifiers: identifiers.length > 1 ? identifiers.filter(namesPaper) : identifiers };
  });
  const held = await client.query("recognise", probes);
  return works.map((_, at) => ({ paper: found?.[at] ?? held[at]?.paper ?? null, offline: !found }));
}

/** Such as its arXiv id or DOI. */
export const paperLink = ({ links }: MentionedPaper) =>
  links.find((link) => namesPaper(identify(link)));

const LONGEST_TITLE = 500;

/** For a work that the library lacks. With an id and no authors, the title is only a working one,
 * which the paper's own record replaces. */
export function claimFor(work: MentionedPaper): PaperClaim {
  const link = paperLink(work);
  const { title = work.text, authors = [], year = null } = work.described ?? {};
  const addresses = (link ? [link] : work.links).filter((one) => one.startsWith("http"));
  return {
    title: title.slice(0, LONGEST_TITLE),
    authors: link ? [] : authors,
    year,
    // Of several links, most lead to searches for it.
    url: addresses.length === 1 ? (addresses[0] as string) : null,
    links: link ? [link] : [],
    ...{ abstract: null, venue: null, pdf_url: null },
  };
}
