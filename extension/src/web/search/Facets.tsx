import { useState } from "preact/hooks";
import { Button, classes, formatNumber, Icon } from "../../shared/ui/base";
import { withQuery } from "../router";
import { type Facet, filtersOf, hasFilter, toggleFilter } from "./query";

const GROUPS = { venue: "Venue", year: "Year", status: "Mine", list: "Lists", tag: "Tags" };
const SHOWN_AT_FIRST = 6;
const SYNTAX = [
  ['"exact words"', "a phrase"],
  ["-survey", "without a word"],
  ["author:name", "by an author"],
  ["year:2023..2025", "in those years"],
  ["is:unread", "saved, and still to read"],
  ["-is:read", "all but those I have read"],
  ["has:notes", "with notes"],
];

export function Facets({ query, facets }: { query: string; facets: Record<string, Facet[]> }) {
  const [unfolded, setUnfolded] = useState(false);
  const filters = filtersOf(query).length;
  return (
    <aside class={classes("facets", unfolded && "unfolded")} aria-label="Filters">
      <Button compact icon="filter" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
        Filters{filters > 0 && ` · ${filters}`}
      </Button>
      {Object.entries(GROUPS).map(([key, name]) => (
        <Group key={key} name={name} query={query} facets={facets[key] ?? []} />
      ))}
      <details class="search-syntax">
        <summary>Search syntax</summary>
        <dl>
          {SYNTAX.map(([typed, explanation]) => (
            <div key={typed}>
              <dt>
                <code>{typed}</code>
              </dt>
              <dd>{explanation}</dd>
            </div>
          ))}
        </dl>
      </details>
    </aside>
  );
}

function Group({ name, query, facets }: { name: string; query: string; facets: Facet[] }) {
  const [all, setAll] = useState(false);
  if (facets.length === 0) return null;
  const shown = facets.filter(
    (facet, at) => all || at < SHOWN_AT_FIRST || hasFilter(query, facet.filter),
  );
  return (
    <section>
      <h2 class="eyebrow">{name}</h2>
      {shown.map(({ filter, label, count }) => {
        const on = hasFilter(query, filter);
        return (
          <a
            key={filter}
            class="side-link facet"
            href={withQuery({ q: toggleFilter(query, filter), page: null })}
            aria-current={on || undefined}
            title={on ? `Remove ${filter}` : filter}
          >
            <span class="grow truncate">{label}</span>
            <span class="nav-size">{formatNumber(count)}</span>
            {on && <Icon name="close" size={12} />}
          </a>
        );
      })}
      {shown.length < facets.length && (
        <button type="button" class="side-link facet muted" onClick={() => setAll(true)}>
          {facets.length - shown.length} more…
        </button>
      )}
    </section>
  );
}
