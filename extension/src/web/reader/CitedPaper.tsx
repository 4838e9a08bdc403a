import type { Paper } from "../../shared/model/rows";
import { count, Icon, useQuery } from "../../shared/ui/base";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { Markdown } from "../../shared/ui/text/Markdown";
import { RichText } from "../../shared/ui/text/RichText";
import type { FileReference } from "../files/references";

const NOTES_SHOWN = 3;

export function CitedPaper(props: { reference: FileReference; onGoToEntry(): void }) {
  const { label, text, page, match } = props.reference;
  return (
    <article class="cited-paper">
      {match ? (
        <KnownPaper cited={match} />
      ) : (
        <>
          <p class="serif">{text}</p>
          <p class="muted small">Postil does not have this paper.</p>
          <ExternalLookup text={text} />
        </>
      )}
      <button type="button" class="link-button small" title={text} onClick={props.onGoToEntry}>
        Reference{label && ` ${label}`} on page {page}
      </button>
    </article>
  );
}

export function KnownPaper({ cited }: { cited: Paper }) {
  const holding = useQuery("holding", cited.id);
  const paper = holding?.paper ?? cited;
  const teams = useQuery("spaces")?.filter(({ kind }) => kind === "team");
  const file = useQuery("files", cited.id)?.findLast(({ state }) => state === "ready");
  const notes =
    useQuery("notesOn", cited.id)?.filter(
      (note) => !note.deleted_at && (note.body || note.quote),
    ) ?? [];
  const written = notes.toSorted((a, b) => Number(!a.body) - Number(!b.body));
  const address = `/papers/${paper.id}`;
  return (
    <>
      <a class="file-paper" href={address}>
        <PaperTitle paper={paper} />
      </a>
      <PaperByline paper={paper} />
      {paper.abstract && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <p class="cited-abstract" tabIndex={0}>
          <RichText text={paper.abstract} />
        </p>
      )}
      <span class="paper-standing">
        {file && (
          <a href={`/read/${file.id}`}>
            <Icon name="file" size={13} /> Read its PDF
          </a>
        )}
        {holding?.lists.map(({ id, name, space_id }) => {
          const team = teams?.find((space) => space.id === space_id);
          return (
            <span key={id} class="truncate">
              <Icon name={team ? "team" : "list"} size={13} /> {team && `${team.name}: `}
              {name}
            </span>
          );
        })}
        {notes.length > NOTES_SHOWN && <a href={address}>All {count(notes.length, "note")}</a>}
      </span>
      {written.slice(0, NOTES_SHOWN).map(({ id, author, body, quote }) => (
        <div key={id} class="cited-note">
          <strong class="small">{author}</strong>
          {body ? (
            <Markdown text={body} />
          ) : (
            <q>
              <RichText text={quote?.exact ?? ""} />
            </q>
          )}
        </div>
      ))}
      <PaperActions paper={paper} compact />
    </>
  );
}
