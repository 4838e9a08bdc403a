/** The record of every word that was written, kept apart from the code under test.
 * No word is ever used twice, so finding one anywhere says who wrote it and where. */

import type { Random } from "./random";

export class Violation extends Error {
  constructor(
    readonly invariant: string,
    detail: string,
  ) {
    super(`${invariant}: ${detail}`);
  }
}

interface Owed {
  author: string;
  /** A remark or a description may be anywhere. A note's word is owed to its author. */
  common?: boolean;
}

const FIRST_CHARACTER = 0x4e00;
const WORD = /\b[ws]\d+\b|[\u4e00-\u9fff]/g;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

export class Ledger {
  /** Shown as saved, and since deleted by no one who saw it. */
  readonly owed = new Map<string, Owed>();
  /** Words of notes and papers that their author never shares. */
  readonly secrets = new Map<string, string>();
  written = 0;
  private count = 0;

  constructor(private readonly random: Random) {}

  secret(author: string): string {
    const word = `s${this.count++}`;
    this.secrets.set(word, author);
    return word;
  }

  phrase(chinese: boolean): string {
    const words = Array.from({ length: 1 + this.random.below(3) }, () => this.count++);
    if (chinese) return String.fromCodePoint(...words.map((word) => FIRST_CHARACTER + word));
    return words.map((word) => `w${word}`).join(" ");
  }

  /** Inserts, deletes or replaces a few words, as a person would. */
  rewrite(text: string): string {
    const chinese = text ? /[\u4e00-\u9fff]/.test(text) : this.random.happens(0.3);
    const pieces = text.match(/[\u4e00-\u9fff]。?|[ws]\d+\.?\s*/g) ?? [];
    const at = this.random.happens(0.3) ? pieces.length : this.random.below(pieces.length + 1);
    const ending = this.random.pick(chinese ? ["", "。"] : [" ", " ", ". ", "\n"]);
    const gap = !chinese && /\S$/.test(pieces[at - 1] ?? "") ? " " : "";
    const added = text && this.random.happens(0.15) ? "" : gap + this.phrase(chinese) + ending;
    const cut = pieces.slice(at, at + this.random.below(3));
    pieces.splice(at, cut.length, ...cut.filter((piece) => piece.startsWith("s")), added);
    return pieces.join("").trim();
  }

  /** The author replaced the text that they saw with another, and it was shown as saved. */
  saved(seen: string, text: string, owed: Owed): void {
    const [before, after] = [new Set(wordsIn(seen)), new Set(wordsIn(text))];
    for (const word of before) if (!after.has(word)) this.owed.delete(word);
    for (const word of after) {
      if (before.has(word)) continue;
      this.owed.set(word, owed);
      this.written++;
    }
  }

  release(text: string): void {
    for (const word of wordsIn(text)) this.owed.delete(word);
  }
}
