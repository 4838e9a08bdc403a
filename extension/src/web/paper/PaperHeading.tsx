import "./paper-page.css";
import { useState } from "preact/hooks";
import type { Paper } from "../../shared/model/rows";
import { venueLabel } from "../../shared/ui/paper/label";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { href } from "../router";
import { filterFor, venueQuery } from "../search/query";

const AUTHORS_AT_FIRST = 16;

export function PaperHeading({ paper }: { paper: Paper }) {
  const [everyone, setEveryone] = useState(false);
  const authors = everyone ? paper.authors : paper.authors.slice(0, AUTHORS_AT_FIRST);
  const others = paper.authors.length - authors.length;
  const venue = venueLabel(paper);
  return (
    <header class="paper-heading">
      <p class="eyebrow row">
        {venue && <a href={href("/", { q: venueQuery(paper.venue, paper.year) })}>{venue}</a>}
        {paper.sample && <span class="chip">Sample</span>}
      </p>
      <h1>
        <PaperTitle paper={paper} />
      </h1>
      <ul class="plain-list paper-heading-authors" aria-label="Authors">
        {authors.map((name, at) => (
          <li key={at}>
            <a href={href("/", { q: filterFor("author", name) })}>{name}</a>
          </li>
        ))}
        {others > 0 && (
          <li>
            <button type="button" class="link-button" onClick={() => setEveryone(true)}>
              and {others} more
            </button>
          </li>
        )}
      </ul>
    </header>
  );
}
