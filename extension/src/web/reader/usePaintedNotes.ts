import { useEffect, useRef } from "preact/hooks";
import type { NoteView } from "../../shared/model/client";
import { classes } from "../../shared/ui/base";
import { backgroundOf, isShared } from "../../shared/ui/notes/colours";
import type { PdfView } from "./pdf-view";
import { contains } from "./text/rects";
import { isArea, type NotePlacement } from "./usePlacements";

/** Paints the notes, and tells of clicks. Where several overlap, each click gives the next. */
export function usePaintedNotes(
  view: PdfView,
  notes: NoteView[],
  placements: Map<string, NotePlacement>,
  activeId: string | undefined,
  onPick: (noteId: string | null) => void,
): void {
  const rects = notes.flatMap((note) => {
    const kind = isArea(note) ? "area" : note.quote ? "words" : "area comment";
    const line = note.tags.find((tag) => ["strikeout", "underline", "squiggly"].includes(tag));
    const style = classes(kind, line, isShared(note) && "shared", note.id === activeId && "active");
    const look = { class: style, colour: backgroundOf(note), noteId: note.id };
    return (placements.get(note.id)?.rects ?? []).map((rect) => ({ ...rect, ...look }));
  });
  const looks = rects.map((rect) => rect.noteId + rect.class + rect.colour).join();
  useEffect(() => view.paint("notes", rects), [looks]);

  const onClick = useRef<(event: MouseEvent) => void>(undefined);
  onClick.current = ({ clientX, clientY, target }) => {
    // The end of a drag that drew an area is a click on the container itself.
    if (target === view.container || !getSelection()?.isCollapsed) return;
    const point = view.pointAt(clientX, clientY);
    const under = rects.filter(
      ({ page, box }) => page === point?.page && contains(box, point.x, point.y),
    );
    const ids = [...new Set(under.map(({ noteId }) => noteId))];
    onPick(ids[(ids.indexOf(activeId ?? "") + 1) % ids.length] ?? null);
  };
  useEffect(
    () => view.container.addEventListener("click", (event) => onClick.current?.(event)),
    [],
  );
}
