import type { Entry, Member } from "../../shared/model/rows";
import { Button, classes, dayOf, formatDate, Icon } from "../../shared/ui/base";
import type { OpenList } from "./useList";

export function VoteButton(props: { entry: Entry; open: OpenList; onVote(): void }) {
  const { votes } = props.entry;
  const { members, me } = props.open;
  const voters = members.filter(({ id }) => votes.includes(id)).map(({ name }) => name);
  return (
    <Button
      variant="quiet"
      compact
      class="vote"
      aria-label={`Vote, ${votes.length} so far`}
      title={voters.length ? `Votes: ${voters.join(", ")}` : "Vote"}
      aria-pressed={votes.includes(me)}
      onClick={props.onVote}
    >
      <Icon name="vote" size={14} filled={votes.includes(me)} />
      {votes.length || ""}
    </Button>
  );
}

/** Who presents the paper, and when. */
export function Presentation({ entry, members }: { entry: Entry; members: Member[] }) {
  const presenter = members.find(({ id }) => id === entry.presenter_id)?.name;
  const text = [presenter, entry.date && formatDate(entry.date)].filter(Boolean).join(" · ");
  if (!text) return null;
  const ahead = entry.date !== null && entry.date >= dayOf(new Date());
  return (
    <span class={classes("chip presentation", ahead && "accent")} title={`Presentation: ${text}`}>
      <Icon name={entry.date ? "calendar" : "person"} size={12} />
      <span class="truncate">{text}</span>
    </span>
  );
}
