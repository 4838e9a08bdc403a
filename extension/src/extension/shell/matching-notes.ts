import type { Note, Paper } from "../../shared/model/rows";
import { useClient, useRequest } from "../../shared/ui/base/hooks";

const MOST_NOTES = 8;

export interface NotedPaper {
  paper: Paper;
  /** Its best matching note. */
  note: Note;
}

/** The device has every note, so this needs no server. The papers are by id, best first. */
export function useMatchingNotes(query: string): Map<string, NotedPaper> | undefined {
  const client = useClient();
  async function search() {
    const papers = new Map<string, NotedPaper>();
    for (const note of await client.query("searchNotes", query, MOST_NOTES)) {
      const paper = (await client.query("holding", note.paper_id))?.paper;
      if (paper && !papers.has(paper.id)) papers.set(paper.id, { paper, note });
    }
    return { query, papers };
  }
  const { data } = useRequest(query.trim() ? search : null, [query]);
  return data?.query === query ? data.papers : undefined;
}
