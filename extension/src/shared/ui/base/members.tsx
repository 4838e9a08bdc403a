const COLOURS = 8;

/** A member's colour for text and rules, as a CSS value. */
export function memberColour(seat: number | null): string {
  return `var(--member-${(seat ?? 0) % COLOURS})`;
}

/** A member's colour for highlights and backgrounds, as a CSS value. */
export function memberBackground(seat: number | null): string {
  return `var(--member-wash-${(seat ?? 0) % COLOURS})`;
}

function initials(name: string): string {
  const words = name.split(/[\s._-]+/).filter(Boolean);
  const [first = "?", second = ""] = words[0] ?? "";
  const [last] = words.length > 1 ? (words.at(-1) as string) : "";
  return first.toUpperCase() + (last?.toUpperCase() ?? second);
}

/** Decorative unless it has a label, since a name usually stands beside it. */
export function Avatar(props: { name: string; seat: number | null; label?: string }) {
  return (
    <span
      class="avatar"
      role="img"
      aria-label={props.label}
      aria-hidden={props.label ? undefined : true}
      title={props.label}
      style={{ background: memberBackground(props.seat) }}
    >
      {initials(props.name)}
    </span>
  );
}
