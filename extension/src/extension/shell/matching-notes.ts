import type { Note, Paper } from "../../shared/model/rows";
import { words } from "../../shared/store/tokenize";
import { useClient, useRequest } from "../../shared/ui/base/hooks";

const MOST_NOTES = 8;
const WORDS_BEFORE = 4;
/** More than two lines hold. */
const WORDS_SHOWN = 60;
/** A word, with any formula, link or emphasis whole. A heading's or a quote's mark is none. */
const TERM = /(?![#>]+\s)(?:\$[^$\n]+\$|\[[^\]\n]+\]|\*\*[^*\n]+\*\*|\S)+/g;

export interface NotedPaper {
  paper: Paper;
  /** From its best matching note. */
  excerpt: string;
  /** Who wrote the note, unless the user did. */
  teammate: string | undefined;
}

/** The note or its quote, from just before the first word that was searched for. */
export function excerptOf({ body, quote }: Pick<Note, "body" | "quote">, query: string): string {
  const wanted = words(query);
  const isWanted = (term: string) =>
    words(term).some((word) => wanted.some((one) => word.startsWith(one)));
  const texts = [body, quote?.exact ?? ""].map((text) => text.match(TERM) ?? []);
  const terms = texts.find((one) => one.some(isWanted)) ?? texts.find((one) => one.length) ?? [];
  const from = Math.max(0, terms.findIndex(isWanted) - WORDS_BEFORE);
  return `${from ? "… " : ""}${terms.slice(from, from + WORDS_SHOWN).join(" ")}`;
}

/** The device has every note, so this needs no server. The papers are by id, best first. */
export function useMatchingNotes(query: string): Map<string, NotedPaper> | undefined {
  const client = useClient();
  async function search() {
    const account = await client.query("account");
    const papers = new Map<string, NotedPaper>();
    for (const note of await client.query("searchNotes", query, MOST_NOTES)) {
      const paper = (await client.query("holding", note.paper_id))?.paper;
      if (!paper || papers.has(paper.id)) continue;
      const members =
        note.author_id === account.id ? [] : await client.query("members", note.space_id);
      const teammate = members.find(({ id }) => id === note.author_id)?.name;
      papers.set(paper.id, { paper, excerpt: excerptOf(note, query), teammate });
    }
    return { query, papers };
  }
  const { data } = useRequest(query.trim() ? search : null, [query]);
  return data?.query === query ? data.papers : undefined;
}
