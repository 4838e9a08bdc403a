const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const THIS_YEAR = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
const ANY_YEAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A bare YYYY-MM-DD is a day here. Date would read it as midnight in UTC. */
export function parseDate(text: string): Date {
  return new Date(text.length === 10 ? `${text}T00:00` : text);
}

/** The local calendar day, as YYYY-MM-DD. */
export function dayOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}

/** A time or a calendar day as "4 Mar", with the year unless it is this one. */
export function formatDate(text: string): string {
  const date = parseDate(text);
  return (date.getFullYear() === new Date().getFullYear() ? THIS_YEAR : ANY_YEAR).format(date);
}

export function formatDateTime(time: string): string {
  return MOMENT.format(parseDate(time));
}

export function timeAgo(time: string, now = Date.now()): string {
  const age = now - parseDate(time).getTime();
  if (age >= 7 * DAY || age < -HOUR) return formatDate(time);
  if (age < MINUTE) return "just now";
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age < DAY) return `${Math.floor(age / HOUR)} h ago`;
  return `${Math.floor(age / DAY)} d ago`;
}

export function Time({ value }: { value: string }) {
  return (
    <time dateTime={value} title={formatDateTime(value)}>
      {timeAgo(value)}
    </time>
  );
}
