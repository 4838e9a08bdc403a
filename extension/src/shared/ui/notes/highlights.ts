import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type HighlightRange, locateQuotes, Painter } from "../../anchor";
import type { NoteView } from "../../model/client";
import { memberColour } from "../base/members";
import { isShared } from "./colours";
import type { HighlightPositions } from "./NoteList";

export interface Highlights {
  /** Goes on the element that holds the abstract. */
  root: RefObject<HTMLParagraphElement | null>;
  placement: HighlightPositions;
  /** The highlight under a point. Where several overlap, each click gives the next. */
  nextAt(x: number, y: number): string | null;
}

/** Paints the notes' quotes on the abstract, and says which of them it found. */
export function useHighlights(
  abstract: string | null,
  notes: NoteView[] | undefined,
  activeId: string | null,
): Highlights {
  const root = useRef<HTMLParagraphElement>(null);
  const painter = useMemo(() => new Painter(), []);
  const [found, setFound] = useState<{ id: string; range: Range | null }[]>([]);
  const quoted = (notes ?? []).flatMap(({ quote, ...note }) =>
    quote && !note.deleted_at ? [{ ...note, quote }] : [],
  );
  const looks = JSON.stringify(quoted.map((note) => [note.id, note.colour, note.space_id]));

  useLayoutEffect(() => {
    const text = root.current;
    function paint() {
      // An area's quote is only a label.
      const sought = quoted.filter(({ source }) => !(source?.type === "pdf" && source.area));
      const quotes = sought.map(({ quote }) => quote);
      const ranges = text ? locateQuotes(text, quotes) : [];
      const placed = quoted.map((note) => ({ note, range: ranges[sought.indexOf(note)] ?? null }));
      painter.paint(placed.flatMap(({ note, range }) => (range ? strokeOf(note, range) : [])));
      setFound(placed.map(({ note, range }) => ({ id: note.id, range })).sort(byPosition));
    }
    paint();
    // Formulas are typeset a moment after the text appears.
    const typesetting = new MutationObserver(paint);
    if (text) typesetting.observe(text, { childList: true, subtree: true });
    return () => {
      typesetting.disconnect();
      painter.clear();
    };
  }, [abstract, looks]);
  useLayoutEffect(() => painter.emphasise(activeId), [activeId]);

  return {
    root,
    placement: {
      painted: found.filter(({ range }) => range).map(({ id }) => id),
      missing: found.filter(({ range }) => !range).map(({ id }) => id),
      missingLabel: "Not in the abstract",
      reveal(noteId) {
        root.current?.closest("details")?.setAttribute("open", "");
        const box = found.find(({ id }) => id === noteId)?.range?.getBoundingClientRect();
        if (box && (box.top < 0 || box.bottom > innerHeight)) {
          root.current?.scrollIntoView({
            block: box.top < 0 ? "start" : "end",
            behavior: "smooth",
          });
        }
      },
    },
    nextAt(x, y) {
      const ids = painter.idsAt(x, y);
      return ids[(ids.indexOf(activeId ?? "") + 1) % ids.length] ?? null;
    },
  };
}

function strokeOf(note: NoteView, range: Range): HighlightRange {
  const stroke = { id: note.id, range, colour: note.colour ?? "yellow", mine: true };
  return isShared(note) ? { ...stroke, mine: false, ink: memberColour(note.seat) } : stroke;
}

function byPosition(a: { range: Range | null }, b: { range: Range | null }): number {
  if (!a.range || !b.range) return Number(!a.range) - Number(!b.range);
  return a.range.compareBoundaryPoints(Range.START_TO_START, b.range);
}
