import { useEffect, useRef } from "preact/hooks";
import type { NoteView } from "../../shared/model/client";
import { classes } from "../../shared/ui/base";
import { backgroundOf, isShared } from "../../shared/ui/notes/colours";
import type { PaintedRect, PdfView } from "./pdf-view";
import { isArea, type NotePlacement } from "./usePlacements";

/** Paints the notes, and tells of clicks. Where several overlap, each click gives the next. */
export function usePaintedNotes(
  view: PdfView,
  notes: NoteView[],
  placements: Map<string, NotePlacement>,
  activeId: string | undefined,
  onPick: (noteId: string | null) => void,
): void {
  const rects = notes.flatMap((note): PaintedRect[] => {
    const line = note.tags.find((tag) => ["strikeout", "underline", "squiggly"].includes(tag));
    const isActive = note.id === activeId;
    const paintedAs = (kind: string) =>
      (placements.get(note.id)?.rects ?? []).map((rect) => ({
        ...rect,
        class: classes(kind, line, isShared(note) && "shared", isActive && "active"),
        colour: backgroundOf(note),
        noteId: note.id,
      }));
    if (note.quote) return paintedAs(isArea(note) ? "area" : "words");
    // A sticky note must not cover the text, so its own place shows only while it is chosen.
    const bubbles = paintedAs("comment").map((rect) => ({ ...rect, inMargin: true }));
    return [...bubbles, ...(isActive ? paintedAs("comment-place") : [])];
  });
  const looks = rects.map((rect) => rect.noteId + rect.class + rect.colour).join();
  useEffect(() => view.paint("notes", rects), [looks]);

  const onClick = useRef<(event: MouseEvent) => void>(undefined);
  onClick.current = ({ clientX, clientY, target }) => {
    // The end of a drag that drew an area is a click on the container itself.
    if (target === view.container || !getSelection()?.isCollapsed) return;
    const under = document.elementsFromPoint(clientX, clientY).toReversed();
    const ids = [...new Set(under.flatMap((one) => one.getAttribute("data-note") ?? []))];
    onPick(ids[(ids.indexOf(activeId ?? "") + 1) % ids.length] ?? null);
  };
  useEffect(
    () => view.container.addEventListener("click", (event) => onClick.current?.(event)),
    [],
  );
}
