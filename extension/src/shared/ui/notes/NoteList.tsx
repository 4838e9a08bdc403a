import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { NoteView } from "../../model/client";
import { type Focus, NoteThread } from "./NoteThread";
import { threadsOf } from "./threads";

/** Where a paper's highlights lie in the text that the reader has in front of them. */
export interface HighlightPositions {
  /** In reading order. */
  painted: string[];
  missing: string[];
  missingLabel: string;
  reveal(noteId: string): void;
}

interface Props {
  notes: NoteView[];
  placement: HighlightPositions;
  focus: Focus | null;
  unreadIds?: string[];
}

export function NoteList({ notes, placement, focus, unreadIds }: Props) {
  const [beingWritten, setBeingWritten] = useState<Record<string, NoteView | null>>({});
  const threads = threadsOf(withDeletedButOpen(notes, beingWritten), placement.painted);
  useSteadyFocus();

  const list = useRef<HTMLOListElement>(null);
  const arrived = notes.some(({ id }) => id === focus?.noteId);
  useLayoutEffect(() => {
    const card = arrived && list.current?.querySelector(`#note-${CSS.escape(focus?.noteId ?? "")}`);
    if (card) card.scrollIntoView({ block: "nearest" });
  }, [focus, arrived]);

  return (
    <ol ref={list} class="note-list plain-list" aria-label="Notes">
      {threads.map((thread) => (
        <NoteThread
          key={thread.id}
          thread={thread}
          focus={focus}
          unreadIds={unreadIds}
          unplaced={placement.missing.includes(thread.id) ? placement.missingLabel : undefined}
          onQuoteClick={() => placement.reveal(thread.id)}
          onWriting={(editor, note) =>
            setBeingWritten((all) =>
              (all[editor] ?? null) === note ? all : { ...all, [editor]: note },
            )
          }
        />
      ))}
    </ol>
  );
}

/** A note that is deleted elsewhere stays for as long as an editor here depends on it. */
function withDeletedButOpen(
  notes: NoteView[],
  beingWritten: Record<string, NoteView | null>,
): NoteView[] {
  const all = new Map(notes.map((note) => [note.id, note]));
  for (const note of Object.values(beingWritten)) {
    if (note && !all.has(note.id)) all.set(note.id, { ...note, deleted_at: note.updated_at });
  }
  return [...all.values()];
}

/** An element loses the focus when a new order moves it, though it keeps its caret. */
function useSteadyFocus(): void {
  const before = document.activeElement as HTMLElement | null;
  useLayoutEffect(() => {
    if (before?.isConnected && document.activeElement === document.body) {
      before.focus({ preventScroll: true });
    }
  });
}
