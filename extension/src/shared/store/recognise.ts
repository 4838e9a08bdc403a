/** Finds a held paper from what a page says of it. The server's matching goes much further:
 * this is only what can be told for sure on a device that may be offline. */

import type { PaperProbe } from "../model/client";
import { identifyLink } from "../model/links";
import type { Paper } from "../model/rows";
import { words } from "./tokenize";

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

export class Recogniser {
  private readonly byIdentifier = new Map<string, Paper>();
  private readonly byAbstract = new Map<string, Paper>();
  private readonly byTitle = new Map<string, Set<Paper>>();

  add(paper: Paper): void {
    const { titles, abstract } = keysOf(paper);
    for (const identifier of paper.identifiers) this.byIdentifier.set(identifier, paper);
    // A post may have its paper's title.
    if (paper.csl?.type === "webpage") return;
    for (const title of titles.filter(Boolean)) {
      this.byTitle.set(title, (this.byTitle.get(title) ?? new Set<Paper>()).add(paper));
    }
    if (abstract.length >= TELLING_ABSTRACT_CHARACTERS) this.byAbstract.set(abstract, paper);
  }

  find({ identifiers = [], title, authors = [], abstract }: PaperProbe): Paper | undefined {
    for (const identifier of identifiers) {
      const paper = this.byIdentifier.get(identifyLink(identifier) ?? identifier);
      if (paper) return paper;
    }
    const titleKey = keyOf(title);
    const namesakes = [...(this.byTitle.get(titleKey) ?? [])].filter((paper) =>
      authors.length && paper.authors.length
        ? shareAuthor(paper.authors, authors)
        : titleKey.length >= TELLING_TITLE_CHARACTERS,
    );
    if (namesakes.length === 1) return namesakes[0];
    const twin = this.byAbstract.get(keyOf(abstract));
    const contradicted = titleKey && twin?.title && !shareAuthor(twin.authors, authors);
    return contradicted ? undefined : twin;
  }
}
