/** Where each of the paper's notes lies in this PDF. */

import { useEffect, useState } from "preact/hooks";
import type { Note, PageRect } from "../../shared/model/rows";
import { toastError } from "../../shared/ui/base";
import { locateQuote } from "./text/quotes";
import { readingRank } from "./text/rects";
import type { TextSource } from "./text-source";

export interface NotePlacement {
  /** None if the note's words are not in this version. */
  rects: PageRect[];
  /** Orders the notes of one page. */
  rank?: number;
}

/** The rectangles that a note was made with, which hold only in that very file. */
function ownRects({ source }: Note, sha256: string, pages: number): PageRect[] {
  const here = source?.type === "pdf" && source.sha256 === sha256;
  return here ? (source.rects ?? []).filter(({ page }) => page <= pages) : [];
}

export const isArea = ({ source }: Note) => source?.type === "pdf" && source.area === true;

/** A note is missing from the map while it is being looked for. A note's quote never changes, so
 * each is looked for once. */
export function usePlacements(
  notes: Note[],
  { sha256, pages }: { sha256: string; pages: number },
  source: TextSource | null,
): Map<string, NotePlacement> {
  const [found, setFound] = useState(new Map<string, NotePlacement>());
  const live = notes.filter(
    (note) => !note.deleted_at && (note.quote || ownRects(note, sha256, pages)[0]),
  );

  async function place(note: Note, from: TextSource): Promise<NotePlacement> {
    let rects = ownRects(note, sha256, pages);
    if (rects.length === 0 && note.quote && !isArea(note)) {
      const text = await from.whole();
      rects = await from.exactRects(text, locateQuote(text, note.quote));
    }
    const [first] = rects;
    if (!first) return { rects };
    const text = await from.around(first.page);
    // Offsets differ between the texts of nearby pages, but not within one page.
    const origin = text.spans.find(({ line }) => line.page === first.page)?.start ?? 0;
    return { rects, rank: readingRank(text, first) - origin };
  }

  useEffect(() => {
    if (!source) return;
    let current = true;
    async function placeAll(from: TextSource) {
      for (const note of live.filter(({ id }) => !found.has(id))) {
        const placement = await place(note, from);
        if (!current) return;
        setFound((before) => new Map(before).set(note.id, placement));
        // Lets the page scroll between two searches.
        await new Promise((resume) => setTimeout(resume));
      }
    }
    placeAll(source).catch(toastError);
    return () => {
      current = false;
    };
  }, [source, live.map(({ id }) => id).join()]);

  return new Map(
    live.flatMap((note) => {
      const rects = ownRects(note, sha256, pages);
      const placement = found.get(note.id) ?? (rects[0] && { rects });
      return placement ? [[note.id, placement]] : [];
    }),
  );
}

export function inReadingOrder(placements: Map<string, NotePlacement>): string[] {
  return [...placements]
    .flatMap(([id, { rects, rank = 0 }]) => (rects[0] ? [{ id, page: rects[0].page, rank }] : []))
    .sort((a, b) => a.page - b.page || a.rank - b.rank)
    .map(({ id }) => id);
}
