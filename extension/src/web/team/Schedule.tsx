import "./team.css";
import { useState } from "preact/hooks";
import type { EntryView } from "../../shared/model/client";
import {
  Avatar,
  Button,
  dayOf,
  formatDate,
  formatNumber,
  parseDate,
  useQuery,
} from "../../shared/ui/base";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";

const WEEKDAY = new Intl.DateTimeFormat(undefined, { weekday: "short" });

interface ScheduleProps {
  /** How many show at first. */
  limit: number;
  /** Only this team's. */
  spaceId?: string;
  /** Those that have been given, latest first, in place of those to come. */
  past?: boolean;
}

/** Presentations by date. With none, it shows nothing. */
export function Schedule({ limit, spaceId, past = false }: ScheduleProps) {
  const lists = useQuery("lists") ?? [];
  const [all, setAll] = useState(false);
  const today = dayOf(new Date());
  const wanted = (useQuery("schedule") ?? []).filter(
    ({ date, list_id }) =>
      (date as string) < today === past &&
      (!spaceId || lists.some(({ id, space_id }) => id === list_id && space_id === spaceId)),
  );
  if (wanted.length === 0) return null;
  return (
    <section>
      <h2 class="eyebrow">{past ? "Presented" : "Coming up"}</h2>
      <ul class="plain-list">
        {(past ? wanted.toReversed() : wanted).slice(0, all ? undefined : limit).map((entry) => (
          <Talk key={entry.id} entry={entry} today={entry.date === today} />
        ))}
      </ul>
      {!all && wanted.length > limit && (
        <Button variant="quiet" compact icon="chevron-down" onClick={() => setAll(true)}>
          Show all {formatNumber(wanted.length)}
        </Button>
      )}
    </section>
  );
}

function Talk({ entry, today }: { entry: EntryView; today: boolean }) {
  const list = useQuery("list", entry.list_id);
  const presenter = useQuery("members", list?.space_id ?? "")?.find(
    ({ id }) => id === entry.presenter_id,
  );
  const date = entry.date as string;
  return (
    <li class="talk">
      <time dateTime={date}>
        <strong>{today ? "Today" : formatDate(date)}</strong>
        <span class="muted">{WEEKDAY.format(parseDate(date))}</span>
      </time>
      <div class="grow">
        <a class="paper-link" href={`/papers/${entry.paper.id}?list=${entry.list_id}`}>
          <PaperTitle paper={entry.paper} />
        </a>
        <p class="row muted small">
          {presenter && <Avatar name={presenter.name} seat={presenter.seat} />}
          {[presenter?.name, list?.name].filter(Boolean).join(" · ")}
        </p>
      </div>
    </li>
  );
}
