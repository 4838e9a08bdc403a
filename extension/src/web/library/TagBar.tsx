import { useMemo, useState } from "preact/hooks";
import { countTags, hasTag } from "../../shared/model/filters";
import { classes, formatNumber } from "../../shared/ui/base";
import { place, withQuery } from "../router";

const SHOWN_AT_FIRST = 14;

/** Chips that set or clear the address's `tag`. */
export function TagBar({ rows }: { rows: { tags: string[] }[] }) {
  const [all, setAll] = useState(false);
  const tags = useMemo(() => countTags(rows.map((row) => row.tags)), [rows]);
  const asked = place.value.query.get("tag");
  const chosen =
    asked && (tags.find(({ tag }) => hasTag([tag], asked))?.tag ?? asked.replace(/^#/, ""));
  const known =
    chosen && !tags.some(({ tag }) => tag === chosen) ? [{ tag: chosen, count: 0 }, ...tags] : tags;
  const shown = known.filter(({ tag }, at) => all || at < SHOWN_AT_FIRST || tag === chosen);
  if (known.length === 0) return null;
  return (
    <nav class="row tag-bar" aria-label="Tags">
      {shown.map(({ tag, count }) => (
        <a
          key={tag}
          class={classes("chip", tag === chosen && "accent")}
          aria-current={tag === chosen || undefined}
          href={withQuery({ tag: tag === chosen ? null : tag })}
        >
          <span class="truncate">#{tag}</span> <span class="nav-size">{formatNumber(count)}</span>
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
