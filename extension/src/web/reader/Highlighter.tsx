/** Makes highlights: of the selected words, or of an area that is drawn on a page. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { deleteNote } from "../../shared/model/changes";
import { newId } from "../../shared/model/ids";
import type { Change } from "../../shared/model/mutations";
import type { Colour, Note, PageRect, Paper, PdfSource } from "../../shared/model/rows";
import {
  Button,
  offerUndo,
  toast,
  toastError,
  useClient,
  useMutate,
  useQuery,
} from "../../shared/ui/base";
import { Audience } from "../../shared/ui/notes/Audience";
import { COLOURS, Swatches } from "../../shared/ui/notes/colours";
import { highlightChange } from "../../shared/ui/notes/highlight-change";
import { deviceSetting } from "../device-settings";
import { useShortcuts } from "../shortcuts";
import type { FirstWords } from "./FirstWords";
import { Floating } from "./Floating";
import type { PagePoint, PdfView } from "./pdf-view";
import { describeSelection, type PdfSelection, selectionIn, useSelection } from "./selection";
import { boxAround } from "./text/rects";
import type { TextSource } from "./text-source";

/** In points. Anything smaller was a click. */
const SMALLEST_AREA = 6;
/** The server takes no more. */
const MOST_LINES = 1000;

const lastColour = deviceSetting<Colour>("highlight-colour", "yellow");

interface Props {
  view: PdfView;
  text: TextSource;
  paper: Paper;
  notes: Note[];
  accountId: string;
  /** The audience that a new note starts with, if it is a team. */
  teamId?: string;
  sha256: string;
  drawing: boolean;
  firstWords: FirstWords;
  onDrawn(): void;
  /** A note was made whose editor should open, proposing this audience. */
  onWrite(noteId: string, spaceId?: string): void;
  /** No words are selected, so the note is on the whole paper. */
  onCompose(): void;
  onLookUp(words: string, rects: PageRect[]): void;
}

export function Highlighter(props: Props) {
  const { view, paper, accountId, sha256, firstWords } = props;
  const client = useClient();
  const mutate = useMutate();
  const selection = useSelection(view.container);
  const spaces = useQuery("spaces") ?? [];
  const [chosenId, setChosenId] = useState(accountId);
  const team = spaces.find(({ id, kind }) => id === chosenId && kind === "team");
  const sourceOf = (rects: PageRect[]): PdfSource => ({
    type: "pdf",
    page: rects[0]?.page ?? 1,
    sha256,
    rects,
  });

  const taken = useRef<PdfSelection | null>(null);
  useEffect(() => () => offerUndo(), []);

  /** Clears the selection at once, so that a second key does not act on it again. A tap on the
   * toolbar may have cleared it already. */
  function takeSelection(): PdfSelection | null {
    const selected =
      selectionIn(view.container) ?? (taken.current === selection ? null : selection);
    taken.current = selection;
    if (selected) getSelection()?.removeAllRanges();
    return selected;
  }

  /** `make` stores a note, and gives its id. If it cannot, what was typed goes on the paper. */
  async function writeOn(make: () => Promise<unknown>) {
    firstWords.hold();
    const noteId = await make().catch(toastError);
    if (typeof noteId === "string") return props.onWrite(noteId, team?.id ?? props.teamId);
    if (!firstWords.isEmpty) return props.onCompose();
    await firstWords.take();
    view.container.focus();
  }

  /** A highlight that has been written on or answered since is left alone. */
  async function takeBack(id: string) {
    const notes = await client.query("notesOn", paper.id);
    const note = notes.find((one) => one.id === id && !one.deleted_at);
    if (!note || note.body || notes.some(({ parent_id }) => parent_id === id)) return;
    if (await mutate([deleteNote(note)])) toast("Highlight removed");
  }

  /** Gives the note's id. Without a colour, words that have a highlight keep theirs. */
  async function highlightWords(selected: PdfSelection, colour: Colour | null) {
    const described = await describeSelection(props.text, selected);
    if (!described) return toast("These signs cannot be quoted. Highlight them as an area.");
    if (described.rects.length > MOST_LINES) return toast("That is too long for one highlight.");
    if (colour) lastColour.value = colour;
    const { quote, rects } = described;
    const spaceId = team?.id ?? (colour ? undefined : props.teamId);
    const wanted = {
      accountId,
      spaceId,
      shared: team !== undefined,
      paperId: paper.id,
      quote,
      colour,
      source: sourceOf(rects),
    };
    const { id, change } = highlightChange(wanted, props.notes);
    const reverse = await client.mutate([change], [paper]);
    offerUndo(() => (change.name === "note.create" ? takeBack(id) : mutate(reverse)));
    return id;
  }

  /** Without a colour, the words get a note. */
  function highlight(colour: Colour | null) {
    const selected = takeSelection();
    if (!selected) return colour ? toast("Select some words first.") : props.onCompose();
    const make = () => highlightWords(selected, colour);
    return colour ? make().catch(toastError) : writeOn(make);
  }

  async function lookUp() {
    const selected = takeSelection();
    const described = selected && (await describeSelection(props.text, selected));
    if (!described) return toast("Select a title, a reference or some words first.");
    props.onLookUp(described.quote.exact, described.rects);
  }

  useAreaDrawing(view, props.drawing, (rect) => {
    props.onDrawn();
    const quote = { exact: `[Area on page ${rect.page}]`, prefix: "", suffix: "" };
    const note = { id: newId(), space_id: accountId, paper_id: paper.id, body: "", quote };
    const source = { ...sourceOf([rect]), area: true };
    const change: Change = {
      name: "note.create",
      args: { ...note, source, colour: lastColour.value },
    };
    void writeOn(async () => {
      await client.mutate([change], [paper]);
      offerUndo(() => takeBack(note.id));
      return note.id;
    });
  });
  useShortcuts({
    h: () => highlight(lastColour.value),
    n: () => highlight(null),
    l: () => lookUp().catch(toastError),
    ...Object.fromEntries(COLOURS.map((colour, at) => [at + 1, () => highlight(colour)])),
  });

  if (!selection) return null;
  return (
    <Floating
      view={view}
      beside={() => selection.end.getBoundingClientRect()}
      class="selection-toolbar"
      role="toolbar"
      aria-label="Selected words"
      // A press must not clear the selection.
      onMouseDown={(event) => event.preventDefault()}
    >
      <Swatches verb="Highlight" onPick={highlight} />
      <Button variant="quiet" compact icon="note" onClick={() => highlight(null)}>
        Note
      </Button>
      <Button
        variant="quiet"
        compact
        icon="search"
        label="Look up"
        onClick={() => lookUp().catch(toastError)}
      />
      {spaces.length > 1 && <Audience spaceId={team?.id ?? accountId} onChange={setChosenId} />}
    </Floating>
  );
}

function useAreaDrawing(view: PdfView, active: boolean, onArea: (rect: PageRect) => void): void {
  useLayoutEffect(() => {
    if (!active) return;
    const listening = new AbortController();
    const on = (type: string, handle: (event: PointerEvent) => void) =>
      view.container.addEventListener(type, handle as EventListener, { signal: listening.signal });
    let start: PagePoint | null = null;
    const rectTo = ({ clientX, clientY }: PointerEvent) => {
      const end = start && view.pointAt(clientX, clientY, start.page);
      return start && end && { page: start.page, box: boxAround([start, end]) };
    };
    const stop = () => {
      start = null;
      view.paint("drawing", []);
    };
    on("pointerdown", (event) => {
      start = event.button ? null : view.pointAt(event.clientX, event.clientY);
      if (start) view.container.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => {
      const rect = rectTo(event);
      if (rect) view.paint("drawing", [{ ...rect, class: "area active" }]);
    });
    on("pointerup", (event) => {
      const rect = rectTo(event);
      stop();
      if (!rect) return;
      const [left, bottom, right, top] = rect.box;
      if (Math.min(right - left, top - bottom) >= SMALLEST_AREA) onArea(rect);
    });
    on("pointercancel", stop);
    return () => {
      listening.abort();
      stop();
    };
  }, [active]);
}
