import "./paper.css";
import type { Paper } from "../../model/rows";
import { Marked, type Marks } from "../text/Marked";
import { venueLabel } from "./label";

const LEADING_AUTHORS = 3;

interface Props {
  paper: Pick<Paper, "authors" | "venue" | "year"> & { sample?: boolean };
  /** One set for each author. */
  marks?: Marks[];
  /** Every author, over as many lines as they need. */
  full?: boolean;
}

export function PaperByline({ paper, marks = [], full = false }: Props) {
  // An author whom the search matched is shown wherever they stand, and a narrow line must have
  // room left for them.
  const leading = marks.some((found, index) => index > 1 && found.length) ? 1 : LEADING_AUTHORS;
  const everyone = full || paper.authors.length <= leading + 1;
  const shown = [...paper.authors.entries()].filter(
    ([index]) => everyone || index < leading || marks[index]?.length,
  );
  const others = paper.authors.length - shown.length;
  const venue = venueLabel(paper);
  return (
    <span class={full ? "paper-byline full" : "paper-byline"}>
      {shown.length > 0 && (
        <span class="paper-authors">
          {shown.map(([index, name]) => (
            <>
              {index > 0 && ", "}
              <Marked text={name} marks={marks[index]} />
            </>
          ))}
          {others > 0 && ` +${others}`}
        </span>
      )}
      {venue && <span class="paper-venue">{venue}</span>}
      {paper.sample && <span class="chip">Sample</span>}
    </span>
  );
}
