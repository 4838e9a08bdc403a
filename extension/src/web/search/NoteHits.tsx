import {
  Avatar,
  Empty,
  ErrorState,
  Loading,
  type Requested,
  Time,
  useQuery,
} from "../../shared/ui/base";
import { RichText } from "../../shared/ui/text/RichText";
import { NotePaperLink } from "../paper/NotePaperLink";
import { type FoundNotes, NOTES_SHOWN, type NoteHit } from "./useSearch";

export function NoteHits({ notes, typed }: { notes: Requested<FoundNotes>; typed: string }) {
  if (notes.error) return <ErrorState error={notes.error} onRetry={notes.reload} />;
  if (typed && !notes.data) return <Loading />;
  if (!notes.data?.hits.length) {
    return (
      <Empty icon="note" title={typed ? "No note matches" : "Search what was said"}>
        Your notes and your teams’ notes are searched, with their highlights and their papers’
        titles.
      </Empty>
    );
  }
  return (
    <ul class="plain-list" aria-label="Notes found">
      {notes.data.hits.map((note) => (
        <Hit key={note.id} note={note} />
      ))}
      {notes.data.hits.length === NOTES_SHOWN && (
        <li class="search-remark">These are the best {NOTES_SHOWN}. Add a word to narrow them.</li>
      )}
    </ul>
  );
}

function Hit({ note }: { note: NoteHit }) {
  const space = useQuery("spaces")?.find(({ id }) => id === note.space_id);
  const author = useQuery("members", note.space_id)?.find(({ id }) => id === note.author_id);
  const text = note.snippet?.text ?? (note.body || note.quote?.exact || "");
  return (
    <li class="note-hit stack">
      <NotePaperLink note={note} paper={note.paper} />
      <p class="note-hit-text">
        <RichText text={text} marks={note.snippet?.marks} />
      </p>
      <p class="row muted small">
        {author && <Avatar name={author.name} seat={author.seat} />}
        <span>
          {space?.kind === "team" ? `${author?.name ?? "Someone"} in ${space.name}` : "Private"} ·{" "}
          <Time value={note.created_at} />
        </span>
      </p>
    </li>
  );
}
