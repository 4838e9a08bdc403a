import "./paper.css";
import type { Hit } from "./hit";

const LABELS = { nickname: "Found by your nickname for it", note: "Found by a note on it" };

/** Says why a paper is a hit, when its own words are not the reason. */
export function FoundByLabel({ hit }: { hit: Partial<Hit> }) {
  if (hit.found_by) return <span class="found-by">{LABELS[hit.found_by]}</span>;
  if (!hit.by_meaning) return null;
  return (
    <span class="found-by" title="It is about this, though the words alone would have missed it.">
      Found by meaning
    </span>
  );
}
