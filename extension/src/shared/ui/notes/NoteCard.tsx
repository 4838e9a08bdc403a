import "./notes.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { NoteView } from "../../model/client";
import { type Draft, draftOf } from "../../model/drafts";
import { classes } from "../base/format";
import { useMutate, useQuery } from "../base/hooks";
import { Notice } from "../base/states";
import { Markdown } from "../text/Markdown";
import { RichText } from "../text/RichText";
import { ConflictChoice } from "./ConflictChoice";
import { backgroundOf, isShared, Swatches } from "./colours";
import { changesOf, withPresentAudience } from "./draft";
import { NoteEditor } from "./NoteEditor";
import { NoteHeader } from "./NoteHeader";
import { QuoteSource } from "./QuoteSource";
import { useDraft } from "./useDraft";
import { WaitingDrafts } from "./WaitingDrafts";

/** A request to open an editor. Each new object is a new request. */
export interface WriteRequest {
  /** The audience to propose, only ever for a note that was made just now. */
  spaceId?: string;
}

/** Where a view has the PDF at hand: the picture that stands for an area highlight's label. */
export const NotePictures = createContext<((note: NoteView) => ComponentChildren) | null>(null);

interface Props {
  note: NoteView;
  unread?: boolean;
  /** Why the quote is not painted, such as "Not on this page". */
  unplaced?: string;
  /** Shows a deleted note as a stub, as its thread needs, where the bin shows its text. */
  inThread?: boolean;
  write?: WriteRequest;
  onQuoteClick?(): void;
  onTagClick?(tag: string): void;
  onReply?(): void;
  onWriting?(writing: boolean): void;
}

export function NoteCard(props: Props) {
  const { note, write } = props;
  const mutate = useMutate();
  const mine = useQuery("account")?.id === note.author_id;
  const state = useDraft([`note-edit:${note.id}`]);
  const draft = state.draft && withPresentAudience(state.draft, note);

  useLayoutEffect(() => {
    if (write) state.open({ ...draftOf(note), space_id: write.spaceId ?? note.space_id });
  }, [write]);
  useLayoutEffect(() => props.onWriting?.(draft !== null), [draft !== null]);

  async function save(written: Draft) {
    const changes = changesOf(note, written);
    return changes.length === 0 || mutate(changes);
  }

  const stub = !draft && ((note.deleted_at && props.inThread) || (note.hidden && !mine));
  return (
    <article id={`note-${note.id}`} class="note" aria-label={`Note by ${note.author}`}>
      {!draft && (
        <NoteHeader
          note={note}
          mine={mine}
          unread={props.unread}
          onEdit={() => state.open(draftOf(note))}
          onReply={props.onReply}
        />
      )}
      {!stub && <QuoteLine {...props} />}
      {!stub && (
        <QuoteSource note={note} onReveal={props.unplaced ? undefined : props.onQuoteClick} />
      )}
      {stub ? (
        <p class="note-stub">{note.deleted_at ? "Deleted by its author" : "Hidden by an owner"}</p>
      ) : draft ? (
        <NoteEditor
          state={{ ...state, draft }}
          reply={note.parent_id !== null && isShared(note)}
          mayBeEmpty={note.quote !== null}
          onSave={save}
        >
          <EditingAside note={note} draft={state.draft ?? draft} />
        </NoteEditor>
      ) : (
        <NoteContent note={note} onTagClick={props.onTagClick} />
      )}
      <WaitingDrafts drafts={state.waiting} onResume={state.resume} />
    </article>
  );
}

function QuoteLine({ note, unplaced, onQuoteClick }: Props) {
  const picture = useContext(NotePictures)?.(note);
  if (!note.quote) return null;
  const words = picture || (
    <span class="note-quote-words">
      <RichText text={note.quote.exact} />
    </span>
  );
  return (
    <blockquote
      class={classes("note-quote", unplaced && "unplaced")}
      style={{ "--wash": backgroundOf(note) }}
    >
      {onQuoteClick && !unplaced ? (
        <button type="button" title="Show this highlight" onClick={onQuoteClick}>
          {words}
        </button>
      ) : (
        words
      )}
      {unplaced && <span class="chip">{unplaced}</span>}
    </blockquote>
  );
}

function EditingAside({ note, draft }: { note: NoteView; draft: Draft }) {
  const mutate = useMutate();
  return (
    <>
      {note.quote && !isShared(note) && !note.deleted_at && (
        <Swatches
          verb="Change to"
          chosen={note.colour}
          onPick={(colour) => mutate([{ name: "note.edit", args: { id: note.id, colour } }])}
        />
      )}
      {note.space_id !== draft.base.space_id && (
        <Notice tone="warning">You changed who sees this note since you began this edit.</Notice>
      )}
      {note.deleted_at ? (
        <Notice tone="warning">
          This note was deleted elsewhere. Saving an edit brings it back.
        </Notice>
      ) : (
        note.body !== draft.base.body &&
        note.body !== draft.body && (
          <Notice>This note changed on another device. Saving merges both edits.</Notice>
        )
      )}
    </>
  );
}

function NoteContent({ note, onTagClick }: Pick<Props, "note" | "onTagClick">) {
  const names = note.mentions.map(({ name }) => name);
  const [conflict] = note.conflicts;
  return (
    <>
      {note.hidden && <Notice tone="warning">An owner hid this note. Only you can see it.</Notice>}
      {conflict ? (
        <ConflictChoice note={note} conflict={conflict} />
      ) : (
        note.body && <Markdown text={note.body} mentions={names} />
      )}
      {note.tags.length > 0 && (
        <div class="note-tags">
          {note.tags.map((tag) =>
            onTagClick ? (
              <button key={tag} type="button" class="chip" onClick={() => onTagClick(tag)}>
                <span class="truncate">#{tag}</span>
              </button>
            ) : (
              <span key={tag} class="chip">
                <span class="truncate">#{tag}</span>
              </span>
            ),
          )}
        </div>
      )}
    </>
  );
}
