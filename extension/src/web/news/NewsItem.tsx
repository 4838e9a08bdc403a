import type { NoteView } from "../../store/client";
import { Avatar, count, memberColour, Time, useQuery } from "../../ui/base";
import { PaperTitle } from "../../ui/paper/PaperTitle";
import { Markdown } from "../../ui/text/Markdown";
import { RichText } from "../../ui/text/RichText";
import { NotePaperLink } from "../paper/NotePaperLink";
import type { Happening } from "./activity";

const TITLES_SHOWN = 3;

export function NewsItem({ happening, unread }: { happening: Happening; unread: boolean }) {
  const members = useQuery("members", happening.spaceId) ?? [];
  const team = useQuery("spaces")?.find(({ id }) => id === happening.spaceId);
  const actorId = happening.kind === "added" ? happening.by : happening.note.author_id;
  const actor = members.find(({ id }) => id === actorId);
  const name = actor?.name ?? "Someone";
  return (
    <article class="news-item">
      <span class="news-mark">
        {unread && <span class="unread-dot" role="img" aria-label="Unread" />}
      </span>
      <Avatar name={name} seat={actor?.seat ?? null} />
      <div class="stack">
        <p class="muted small">
          <strong>{name}</strong> <Deed happening={happening} /> · {team?.name} ·{" "}
          <Time value={happening.time} />
        </p>
        {happening.kind === "added" ? (
          <Additions happening={happening} />
        ) : (
          <Excerpt note={happening.note} names={members.map((member) => member.name)} />
        )}
      </div>
    </article>
  );
}

function Deed({ happening }: { happening: Happening }) {
  switch (happening.kind) {
    case "added":
      return (
        <>
          added {count(happening.entries.length, "paper")} to{" "}
          <a href={`/lists/${happening.list.id}`}>{happening.list.name}</a>
        </>
      );
    case "mention":
      return <span class="chip accent">mentioned you</span>;
    case "reply":
      return <span class="chip accent">replied to you</span>;
    case "note":
      if (happening.note.parent_id) return "replied";
      return happening.note.body ? "wrote a note" : "highlighted";
  }
}

function Additions({ happening: { entries, list } }: { happening: Happening & { kind: "added" } }) {
  return (
    <>
      {entries.slice(0, TITLES_SHOWN).map(({ paper }) => (
        <a key={paper.id} class="paper-link" href={`/papers/${paper.id}?list=${list.id}`}>
          <PaperTitle paper={paper} />
        </a>
      ))}
      {entries.length > TITLES_SHOWN && (
        <p class="muted small">and {count(entries.length - TITLES_SHOWN, "other")}</p>
      )}
    </>
  );
}

function Excerpt({ note, names }: { note: NoteView; names: string[] }) {
  return (
    <>
      <NotePaperLink note={note} />
      {note.quote && (
        <blockquote class="news-quote" style={{ borderColor: memberColour(note.seat) }}>
          <RichText text={note.quote.exact} />
        </blockquote>
      )}
      {note.body && (
        <div class="news-body">
          <Markdown text={note.body} mentions={names} />
        </div>
      )}
    </>
  );
}
