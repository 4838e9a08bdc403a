import type { PDFDocumentProxy } from "pdfjs-dist";
import { createPortal } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { Button, classes, MenuItem, Notice, useQuery } from "../../shared/ui/base";
import type { Focus } from "../../shared/ui/notes/NoteThread";
import { PaperNotes } from "../../shared/ui/notes/PaperNotes";
import { paperLabel } from "../../shared/ui/paper/label";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { deviceSetting } from "../device-settings";
import { FileMenu } from "../files/FileMenu";
import { PaperQuestion } from "../files/FileStatus";
import type { OfflineCopies } from "../files/offline-copies";
import { useMarkReadWhenVisible } from "../news/NewsProvider";
import { useTitle } from "../Page";
import { place } from "../router";
import { useStatusShortcuts } from "../rows/status";
import { useShortcuts } from "../shortcuts";
import { Citations } from "./Citations";
import { FindBar, type FindRequest } from "./FindBar";
import { Highlighter } from "./Highlighter";
import { Outline } from "./Outline";
import { PdfView, type ReadingPlace } from "./pdf-view";
import { ReaderBar } from "./ReaderBar";
import { TextSource } from "./text-source";
import { usePaintedNotes } from "./usePaintedNotes";
import { asPlace, placeKey, usePlace } from "./usePlace";
import { inReadingOrder, usePlacements } from "./usePlacements";

export { openPdf } from "./pdfjs";

/** Where the notes cover part of the pages, in place of standing beside them. */
const narrow = matchMedia("(max-width: 52rem)");
const darkPages = deviceSetting("dark-pages", true);
const notesBeside = deviceSetting("reader-notes", true);

type Panel = "notes" | "outline" | null;

interface Props {
  pdf: PDFDocumentProxy;
  /** The bytes, or the address that they are being read from. */
  content: Blob | string;
  file: FileView & { sha256: string };
  paper: Paper;
  accountId: string;
  copies: OfflineCopies;
}

const askedPage = () => Number.parseInt(place.value.query.get("page") ?? "", 10) || undefined;

/** Puts the pages on the screen. The rest needs their view, and comes with it. */
export function Reader(props: Props) {
  const { pdf, content, file, copies } = props;
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<PdfView>();
  const [panel, setPanel] = useState<Panel>(notesBeside.peek() && !narrow.matches ? "notes" : null);
  const stored = useQuery("preference", placeKey(file.sha256));
  const page = askedPage();
  useTitle(paperLabel(props.paper));

  useLayoutEffect(() => {
    if (stored === undefined || !container.current) return;
    const start = (!page && asPlace(stored)) || { page: page ?? 1, down: 0 };
    const opened = new PdfView(pdf, container.current, start);
    setView(opened);
    container.current.focus();
    return () => opened.close();
  }, [stored === undefined]);
  useLayoutEffect(() => () => void pdf.loadingTask.destroy(), []);

  const drawn = view?.drawn.value;
  useEffect(() => {
    const fetched = async () => new Blob([(await pdf.getData()) as BlobPart]);
    const keep = async () =>
      copies.keep(file.sha256, content instanceof Blob ? content : await fetched());
    if (drawn) keep().catch(console.warn);
  }, [drawn]);

  return (
    <div class={classes("reader", panel && "with-panel", darkPages.value && "dark-pages")}>
      <div class="reader-stage">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
        <div ref={container} class="reader-pages" role="document" aria-label="Pages" tabIndex={0}>
          <div class="pdfViewer" />
        </div>
      </div>
      {view && drawn && (
        <Tools
          {...props}
          view={view}
          stored={page || place.value.query.has("note") ? null : asPlace(stored)}
          panel={panel}
          onPanel={setPanel}
        />
      )}
    </div>
  );
}

interface ToolsProps extends Props {
  view: PdfView;
  stored: ReadingPlace | null;
  panel: Panel;
  onPanel(panel: Panel): void;
}

function Tools({ view, file, paper, accountId, copies, stored, panel, onPanel }: ToolsProps) {
  const { query } = place.value;
  const text = useMemo(() => new TextSource(view.pdf), []);
  const notes = useQuery("notesOn", paper.id) ?? [];
  const teamId = useQuery("spaces")?.find(({ id }) => id === query.get("team"))?.id;
  const placements = usePlacements(notes, { sha256: file.sha256, pages: view.pdf.numPages }, text);
  const [focus, setFocus] = useState<Focus | null>(null);
  const [finding, setFinding] = useState<FindRequest | null>(null);
  const [drawing, setDrawing] = useState(false);
  const [composeSignal, setComposeSignal] = useState(0);
  const unreadIds = useMarkReadWhenVisible(paper.id);
  usePlace(view, file.sha256, stored);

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

  const [linkedNote, words, linkedPage] = [query.get("note"), query.get("find"), askedPage()];
  useEffect(() => {
    if (words) setFinding({ words, page: linkedPage });
    if (linkedNote) showNote({ noteId: linkedNote });
    else if (linkedPage) view.goTo({ page: linkedPage, down: 0 });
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

  const order = inReadingOrder(placements);
  const stepNote = (step: 1 | -1) => {
    const at = order.indexOf(focus?.noteId ?? "");
    const next = order.at(at < 0 ? Math.min(0, step) : (at + step) % order.length);
    if (next) reveal(next);
  };
  useStatusShortcuts([{ paper }]);
  useShortcuts({
    j: () => view.goTo({ page: page + 1, down: 0 }),
    k: () => view.goTo({ page: page - 1, down: 0 }),
    J: () => stepNote(1),
    K: () => stepNote(-1),
    "+": () => view.zoom(1),
    "=": () => view.zoom(1),
    "-": () => view.zoom(-1),
    0: () => view.fit("auto"),
    f: () => setFinding({}),
    a: () => setDrawing(!drawing),
    o: () => toggle("outline"),
    m: () => toggle("notes"),
    b: () => view.goBack(),
    Escape: drawing ? () => setDrawing(false) : finding !== null && closeFind,
  });
  useBrowserKeys({
    f: () => setFinding({}),
    "=": () => view.zoom(1),
    "+": () => view.zoom(1),
    "-": () => view.zoom(-1),
    0: () => view.fit("auto"),
  });

  const back = view.trail.value.at(-1);
  const overPages = (
    <>
      <Citations view={view} text={text} file={file} copies={copies} />
      <Highlighter
        {...{ view, text, paper, notes, accountId, teamId, drawing }}
        sha256={file.sha256}
        onDrawn={() => setDrawing(false)}
        onMade={(noteId, write) => write && showNote({ noteId, write: { spaceId: teamId } })}
        onCompose={() => {
          onPanel("notes");
          setComposeSignal(composeSignal + 1);
        }}
      />
      {finding && (
        <FindBar
          view={view}
          text={text}
          request={finding}
          hasText={file.has_text !== false}
          onClose={closeFind}
        />
      )}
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
  return (
    <>
      <header class="reader-bar">
        <ReaderBar view={view} paper={paper}>
          <Button
            variant="quiet"
            icon="search"
            label="Find in this PDF"
            aria-pressed={finding !== null}
            onClick={() => setFinding(finding ? null : {})}
          />
          <Button
            variant="quiet"
            icon="area"
            label="Highlight an area"
            aria-pressed={drawing}
            onClick={() => setDrawing(!drawing)}
          />
          <Button
            variant="quiet"
            icon="list"
            label="Outline"
            aria-pressed={panel === "outline"}
            onClick={() => toggle("outline")}
          />
          <Button
            variant="quiet"
            icon="note"
            label="Notes"
            aria-pressed={panel === "notes"}
            onClick={() => toggle("notes")}
          />
          <FileMenu file={file}>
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
      <aside class="reader-panel" aria-label="Notes" hidden={panel !== "notes"}>
        <PaperQuestion file={file} />
        <PaperActions paper={paper} compact />
        {file.has_text === false && (
          <Notice>
            This PDF is a scan with no text, so it has no search, and takes only area highlights.
          </Notice>
        )}
        <PaperNotes
          paper={paper}
          folded
          focus={focus}
          unreadIds={unreadIds}
          composeSignal={composeSignal}
          defaultSpaceId={teamId}
          page={{
            painted: order,
            missing: [...placements].flatMap(([id, { rects }]) => (rects.length ? [] : [id])),
            missingLabel: "Not in this version",
            reveal,
          }}
        />
      </aside>
      {panel === "outline" && (
        <div class="reader-panel">
          <Outline view={view} onFollowed={() => narrow.matches && onPanel(null)} />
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
      if (!action) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
