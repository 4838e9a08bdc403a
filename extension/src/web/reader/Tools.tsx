/** Everything around the pages: the bar, the panels, what floats over the pages, and the keys. */

import { createPortal } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { Button, type IconName, MenuItem, undoLatest, useQuery } from "../../shared/ui/base";
import type { Focus } from "../../shared/ui/notes/NoteThread";
import { TypedAhead } from "../../shared/ui/notes/typed-ahead";
import { FileMenu } from "../files/FileMenu";
import { navigate, place } from "../router";
import { useStatusShortcuts } from "../rows/status";
import { isTyping, useShortcuts } from "../shortcuts";
import { Citations } from "./Citations";
import { FindBar, type FindRequest } from "./FindBar";
import { FirstWords, FirstWordsField } from "./FirstWords";
import { Highlighter } from "./Highlighter";
import { NotesPanel } from "./NotesPanel";
import { Outline } from "./Outline";
import type { PdfView, ReadingPlace } from "./pdf-view";
import { ReaderBar } from "./ReaderBar";
import { type LookupRequest, SelectionLookup } from "./SelectionLookup";
import { darkPages, narrow, notesBeside, type Panel } from "./settings";
import { TextSource } from "./text-source";
import { usePaintedNotes } from "./usePaintedNotes";
import { linkedPage, usePlace } from "./usePlace";
import { inReadingOrder, usePlacements } from "./usePlacements";

interface Props {
  view: PdfView;
  file: FileView & { sha256: string };
  paper: Paper;
  accountId: string;
  stored: ReadingPlace | null;
  panel: Panel;
  onPanel(panel: Panel): void;
}

export function Tools({ view, file, paper, accountId, stored, panel, onPanel }: Props) {
  const { query } = place.value;
  const text = useMemo(() => new TextSource(view.pdf), []);
  const firstWords = useMemo(() => new FirstWords(), []);
  const notes = useQuery("notesOn", paper.id) ?? [];
  const teamId = useQuery("spaces")?.find(({ id }) => id === query.get("team"))?.id;
  const placements = usePlacements(notes, { sha256: file.sha256, pages: view.pdf.numPages }, text);
  const [focus, setFocus] = useState<Focus | null>(null);
  const [finding, setFinding] = useState<FindRequest | null>(null);
  const [lookup, setLookup] = useState<LookupRequest | null>(null);
  const [drawing, setDrawing] = useState(false);
  const [composeSignal, setComposeSignal] = useState(0);
  usePlace(view, file.sha256, stored);
  // The first highlight should not have to wait for the text.
  useEffect(() => void text.around(view.page.peek()), []);

  function showNote(next: Focus | null) {
    setFocus(next);
    if (next) onPanel("notes");
  }
  function reveal(noteId: string) {
    const rect = placements.get(noteId)?.rects[0];
    setFocus({ noteId });
    if (rect) view.reveal(rect);
  }
  function toggle(which: NonNullable<Panel>) {
    onPanel(panel === which ? null : which);
    if (which === "notes" && !narrow.matches) notesBeside.value = panel !== which;
  }
  function closeFind() {
    setFinding(null);
    view.container.focus();
  }
  usePaintedNotes(view, notes, placements, focus?.noteId, (noteId) =>
    showNote(noteId ? { noteId } : null),
  );

  const [linkedNote, words] = [query.get("note"), query.get("find")];
  useEffect(() => {
    const page = linkedPage();
    if (words) setFinding({ words, page });
    if (linkedNote) showNote({ noteId: linkedNote });
    else if (page) view.goTo({ page, down: 0 });
  }, [query]);
  useEffect(() => {
    if (linkedNote && placements.has(linkedNote)) reveal(linkedNote);
  }, [query, placements.has(linkedNote ?? "")]);

  // The import made notes of its owner's highlights, which would otherwise show twice.
  const page = view.page.value;
  useEffect(() => {
    if (file.owner_id !== accountId) return;
    for (const near of [page, page + 1, page - 1, page + 2]) {
      if (near >= 1 && near <= view.pdf.numPages)
        view.hideEmbeddedHighlights(near).catch(console.warn);
    }
  }, [page]);
  useLayoutEffect(() => void view.container.classList.toggle("drawing", drawing), [drawing]);

  function stepNote(step: 1 | -1) {
    const order = inReadingOrder(placements);
    const at = order.indexOf(focus?.noteId ?? "");
    const next = order.at(at < 0 ? Math.min(0, step) : (at + step) % order.length);
    if (next) reveal(next);
  }
  const likeTheBrowser = {
    f: () => setFinding({}),
    "+": () => view.zoom(1),
    "=": () => view.zoom(1),
    "-": () => view.zoom(-1),
    0: () => view.fit("auto"),
  };
  useBrowserKeys({ ...likeTheBrowser, z: undoLatest });
  useStatusShortcuts([{ paper }]);
  useShortcuts({
    ...likeTheBrowser,
    j: () => view.goTo({ page: view.page.peek() + 1, down: 0 }),
    k: () => view.goTo({ page: view.page.peek() - 1, down: 0 }),
    J: () => stepNote(1),
    K: () => stepNote(-1),
    a: () => setDrawing(!drawing),
    o: () => toggle("outline"),
    m: () => toggle("notes"),
    b: () => view.goBack(),
    Escape: drawing ? () => setDrawing(false) : finding !== null && closeFind,
  });

  const back = view.trail.value.at(-1);
  const hasText = file.has_text !== false;
  const overPages = (
    <>
      <Citations view={view} text={text} file={file} />
      <Highlighter
        {...{ view, text, paper, notes, accountId, teamId, drawing, firstWords }}
        sha256={file.sha256}
        onDrawn={() => setDrawing(false)}
        onWrite={(noteId, spaceId) => showNote({ noteId, write: { spaceId } })}
        onLookUp={(words, rects) => setLookup({ words, rects })}
        onCompose={() => {
          onPanel("notes");
          setComposeSignal(composeSignal + 1);
        }}
      />
      <FirstWordsField words={firstWords} />
      {lookup && (
        <SelectionLookup
          key={lookup.words}
          {...lookup}
          view={view}
          paperId={paper.id}
          onClose={() => setLookup(null)}
        />
      )}
      {finding && <FindBar {...{ view, text, hasText }} request={finding} onClose={closeFind} />}
      {drawing ? (
        <p class="reader-hint" role="status">
          Drag over a figure or a formula
        </p>
      ) : (
        back && (
          <Button class="reader-hint" icon="undo" onClick={() => view.goBack()}>
            Back to page {back.page}
          </Button>
        )
      )}
    </>
  );
  const tool = (icon: IconName, label: string, pressed: boolean, onClick: () => void) => (
    <Button variant="quiet" icon={icon} label={label} aria-pressed={pressed} onClick={onClick} />
  );
  return (
    <>
      <header class="reader-bar">
        <ReaderBar view={view} paper={paper}>
          {tool("search", "Find in this PDF", !!finding, () => setFinding(finding ? null : {}))}
          {tool("area", "Highlight an area", drawing, () => setDrawing(!drawing))}
          {tool("list", "Outline", panel === "outline", () => toggle("outline"))}
          {tool("note", "Notes", panel === "notes", () => toggle("notes"))}
          <FileMenu
            file={file}
            onDeleted={() => navigate(`/papers/${paper.id}`, { replace: true })}
          >
            <MenuItem
              icon="moon"
              checked={darkPages.value}
              onSelect={() => {
                darkPages.value = !darkPages.value;
              }}
            >
              Dark pages in the dark theme
            </MenuItem>
          </FileMenu>
        </ReaderBar>
      </header>
      {createPortal(overPages, view.container.parentElement as HTMLElement)}
      <TypedAhead.Provider value={firstWords.take}>
        <NotesPanel
          {...{ file, paper, placements, focus, composeSignal, teamId, reveal }}
          pdf={view.pdf}
          hidden={panel !== "notes"}
        />
      </TypedAhead.Provider>
      {panel === "outline" && (
        <div class="reader-panel">
          <Outline
            view={view}
            text={text}
            onFollowed={() => (narrow.matches ? onPanel(null) : view.container.focus())}
          />
        </div>
      )}
    </>
  );
}

/** With Ctrl or Cmd. The browser's own search would see only the pages near the screen. */
function useBrowserKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = (event.ctrlKey || event.metaKey) && !event.altKey && actions[event.key];
      // A field has an undo of its own.
      if (!action || (event.key === "z" && (event.shiftKey || isTyping(event)))) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
