/** Finds a held paper from what a page says of it. The server's matching goes much further:
 * this is only what can be told for sure on a device that may be offline. */

import type { PaperProbe } from "./client";
import type { Paper } from "./rows";
import { append } from "./tables";
import { words } from "./words";

/** Shorter texts, such as "No abstract available", are shared by unrelated papers. */
const TELLING_ABSTRACT_CHARACTERS = 150;
const TELLING_TITLE_CHARACTERS = 25;

const keyOf = (text: string | null | undefined) => words(text ?? "").join("");

interface Keys {
  titles: string[];
  abstract: string;
}

const knownKeys = new WeakMap<Paper, Keys>();

function keysOf(paper: Paper): Keys {
  const keys = knownKeys.get(paper) ?? {
    titles: [...new Set([paper, ...paper.appearances].map(({ title }) => keyOf(title)))],
    abstract: keyOf(paper.abstract),
  };
  knownKeys.set(paper, keys);
  return keys;
}

function shareAuthor(ours: string[], theirs: string[]): boolean {
  const families = new Set(ours.map((name) => words(name).at(-1)));
  return theirs.some((name) => words(name).some((word) => families.has(word)));
}

export function recogniser(papers: Iterable<Paper>): (probe: PaperProbe) => Paper | undefined {
  const byIdentifier = new Map<string, Paper>();
  const byAbstract = new Map<string, Paper>();
  const byTitle = new Map<string, Paper[]>();
  for (const paper of papers) {
    const { titles, abstract } = keysOf(paper);
    for (const identifier of paper.identifiers) byIdentifier.set(identifier, paper);
    for (const title of titles) if (title) append(byTitle, title, paper);
    if (abstract.length >= TELLING_ABSTRACT_CHARACTERS) byAbstract.set(abstract, paper);
  }

  return ({ identifiers = [], title, authors = [], abstract }) => {
    for (const identifier of identifiers) {
      if (byIdentifier.has(identifier)) return byIdentifier.get(identifier);
    }
    const titleKey = keyOf(title);
    const namesakes = (byTitle.get(titleKey) ?? []).filter((paper) =>
      authors.length && paper.authors.length
        ? shareAuthor(paper.authors, authors)
        : titleKey.length >= TELLING_TITLE_CHARACTERS,
    );
    if (namesakes.length === 1) return namesakes[0];
    const twin = byAbstract.get(keyOf(abstract));
    const contradicted = titleKey && twin?.title && !shareAuthor(twin.authors, authors);
    return contradicted ? undefined : twin;
  };
}
