import "./notes.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { newNote } from "../../model/changes";
import type { NoteView } from "../../model/client";
import type { MutationArgs } from "../../model/mutations";
import type { Account, Colour, Paper, PaperRow, Quote } from "../../model/rows";
import { useMutate, useQuery } from "../base/hooks";
import { Abstract } from "./Abstract";
import { highlightChange } from "./highlight-change";
import { useHighlights } from "./highlights";
import { NoteComposer } from "./NoteComposer";
import { type HighlightPositions, NoteList } from "./NoteList";
import type { Focus } from "./NoteThread";

interface Props {
  paper: Paper;
  focusNoteId?: string | null;
  /** Like `focusNoteId`, but it can lead to one note twice, and open its editor. */
  focus?: Focus | null;
  /** Raise it to open the editor for a new note. */
  composeSignal?: number;
  /** The audience that a new note starts with. By default it is private. */
  defaultSpaceId?: string;
  unreadIds?: string[];
  /** Shown under the abstract. */
  aside?: ComponentChildren;
  /** Folds the abstract away, for a view that stands beside the paper itself. */
  folded?: boolean;
  /** Where the highlights lie in a web page that shows the paper. */
  page?: HighlightPositions;
}

/** A paper's abstract with its highlights, and the notes on it. */
export function PaperNotes(props: Props) {
  const { id, aliases = [] } = props.paper as Partial<PaperRow> & Paper;
  // A paper's id changes when the server recognises or merges it. Open editors must outlast that.
  const first = useRef({ id, signal: 0 });
  const lastSignal = useRef(0);
  if (![id, ...aliases].includes(first.current.id)) {
    first.current = { id, signal: lastSignal.current };
  }
  lastSignal.current = props.composeSignal ?? 0;
  return (
    <OnePaper
      key={first.current.id}
      {...props}
      composeSignal={lastSignal.current - first.current.signal}
      paperIds={[id, ...aliases]}
    />
  );
}

function unstoredNote(account: Account, args: MutationArgs["note.create"]): NoteView {
  const note = newNote(account.id, args, new Date().toISOString());
  return { ...note, author: account.name, seat: null, pending: true, mentions: [] };
}

function OnePaper(props: Props & { paperIds: string[]; composeSignal: number }) {
  const { paper, page, focusNoteId } = props;
  const mutate = useMutate();
  const account = useQuery("account");
  // While the query for a new id is under way, the notes and their editors stay.
  const shown = useRef<NoteView[]>(undefined);
  shown.current = useQuery("notesOn", paper.id) ?? shown.current;
  const [arriving, setArriving] = useState<NoteView | null>(null);
  const arrived = shown.current?.some(({ id }) => id === arriving?.id);
  useLayoutEffect(() => {
    if (arrived) setArriving(null);
  }, [arrived]);
  const notes = arriving && !arrived ? [...(shown.current ?? []), arriving] : shown.current;
  const [focus, setFocus] = useState<Focus | null>(null);
  useLayoutEffect(
    () => setFocus(props.focus ?? (focusNoteId ? { noteId: focusNoteId } : null)),
    [props.focus, focusNoteId],
  );
  const highlights = useHighlights(paper.abstract, notes, focus?.noteId ?? null);

  /** Without a colour, the words get a note. */
  async function highlight(quote: Quote, colour: Colour | null, teamId?: string) {
    if (!account) return;
    const spaceId = teamId ?? (colour ? undefined : props.defaultSpaceId);
    const wanted = { accountId: account.id, spaceId, paperId: paper.id, quote, colour };
    const { id, change } = highlightChange(
      { ...wanted, shared: !!teamId, source: { type: "abstract" } },
      notes ?? [],
    );
    if (!colour) {
      // The editor opens before the note is stored, so that it has the next key.
      if (change.name === "note.create") setArriving(unstoredNote(account, change.args));
      setFocus({ noteId: id, write: { spaceId } });
    }
    if (!(await mutate([change], [paper]))) setArriving(null);
  }

  const where = page ?? highlights.placement;
  const reveal = (noteId: string) => {
    setFocus({ noteId });
    where.reveal(noteId);
  };
  const abstract = paper.abstract && (
    <Abstract
      text={paper.abstract}
      highlights={highlights}
      onHighlight={highlight}
      onPick={(noteId) => setFocus(noteId ? { noteId } : null)}
    />
  );

  return (
    <div class="paper-notes">
      <div class="paper-notes-columns">
        <div class="paper-notes-text">
          {props.folded
            ? abstract && (
                <details class="abstract-fold">
                  <summary class="eyebrow">Abstract</summary>
                  {abstract}
                </details>
              )
            : abstract || <p class="muted">This paper has no abstract.</p>}
          {props.aside}
        </div>
        <div class="paper-notes-margin">
          {account && (
            <NoteComposer
              paper={paper}
              paperIds={props.paperIds}
              accountId={account.id}
              spaceId={props.defaultSpaceId ?? account.id}
              signal={props.composeSignal}
              onSaved={(noteId) => setFocus({ noteId })}
            />
          )}
          {notes && (
            <NoteList
              notes={notes}
              placement={{ ...where, reveal }}
              focus={focus}
              unreadIds={props.unreadIds}
            />
          )}
          {notes?.length === 0 && (page || (abstract && !props.folded)) && (
            <p class="notes-hint">
              Select words {page ? "on the page" : "in the abstract"} to highlight them.
            </p>
          )}
        </div>
      </div>
    </div>
  );
}
