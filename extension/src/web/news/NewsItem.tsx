import type { NoteView } from "../../shared/model/client";
import { Avatar, count, memberColour, Time, useQuery } from "../../shared/ui/base";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { Markdown } from "../../shared/ui/text/Markdown";
import { RichText } from "../../shared/ui/text/RichText";
import { NotePaperLink } from "../paper/NotePaperLink";
import type { Activity } from "./activity";

const TITLES_SHOWN = 3;

export function NewsItem({ activity, unread }: { activity: Activity; unread: boolean }) {
  const members = useQuery("members", activity.spaceId) ?? [];
  const team = useQuery("spaces")?.find(({ id }) => id === activity.spaceId);
  const actorId = activity.kind === "added" ? activity.by : activity.note.author_id;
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
          <strong>{name}</strong> <ActivitySummary activity={activity} /> · {team?.name} ·{" "}
          <Time value={activity.time} />
        </p>
        {activity.kind === "added" ? (
          <Additions activity={activity} />
        ) : (
          <Excerpt note={activity.note} />
        )}
      </div>
    </article>
  );
}

function ActivitySummary({ activity }: { activity: Activity }) {
  switch (activity.kind) {
    case "added":
      return (
        <>
          added {count(activity.entries.length, "paper")} to{" "}
          <a href={`/lists/${activity.list.id}`}>{activity.list.name}</a>
        </>
      );
    case "mention":
      return <span class="chip accent">mentioned you</span>;
    case "reply":
      return <span class="chip accent">replied to you</span>;
    case "note":
      if (activity.note.parent_id) return "replied";
      return activity.note.body ? "wrote a note" : "highlighted";
  }
}

function Additions({ activity: { entries, list } }: { activity: Activity & { kind: "added" } }) {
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

function Excerpt({ note }: { note: NoteView }) {
  return (
    <>
      <NotePaperLink note={note} teamId={note.space_id} />
      {note.quote && (
        <blockquote class="news-quote" style={{ borderColor: memberColour(note.seat) }}>
          <RichText text={note.quote.exact} />
        </blockquote>
      )}
      {note.body && (
        <div class="news-body">
          <Markdown text={note.body} mentions={note.mentions.map(({ name }) => name)} />
        </div>
      )}
    </>
  );
}
