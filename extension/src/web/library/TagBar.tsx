import { useState } from "preact/hooks";
import { classes, formatNumber } from "../../shared/ui/base";
import { place, withQuery } from "../router";

const SHOWN_AT_FIRST = 14;

type TagCounts = [tag: string, uses: number][];

/** Most used first. */
export function countTags(tags: string[]): TagCounts {
  const uses = new Map<string, number>();
  for (const tag of tags) uses.set(tag, (uses.get(tag) ?? 0) + 1);
  return [...uses].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]));
}

/** Chips that set or clear the address's `tag`. */
export function TagBar({ tags }: { tags: TagCounts }) {
  const [all, setAll] = useState(false);
  const chosen = place.value.query.get("tag");
  const known: TagCounts =
    chosen && !tags.some(([tag]) => tag === chosen) ? [[chosen, 0], ...tags] : tags;
  const shown = known.filter(([tag], at) => all || at < SHOWN_AT_FIRST || tag === chosen);
  if (known.length === 0) return null;
  return (
    <nav class="row tag-bar" aria-label="Tags">
      {shown.map(([tag, uses]) => (
        <a
          key={tag}
          class={classes("chip", tag === chosen && "accent")}
          aria-current={tag === chosen || undefined}
          href={withQuery({ tag: tag === chosen ? null : tag })}
        >
          <span class="truncate">#{tag}</span> <span class="nav-size">{formatNumber(uses)}</span>
        </a>
      ))}
      {shown.length < known.length && (
        <button type="button" class="chip" onClick={() => setAll(true)}>
          {formatNumber(known.length - shown.length)} more…
        </button>
      )}
    </nav>
  );
}
