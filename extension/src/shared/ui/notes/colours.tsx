import type { NoteView } from "../../model/client";
import type { Colour } from "../../model/rows";
import { memberBackground } from "../base/members";

export const COLOURS: Colour[] = ["yellow", "green", "blue", "pink", "purple"];

export const isShared = (note: NoteView) => note.space_id !== note.author_id;

/** A private highlight has the colour that its author chose. In a team, colour tells who. */
export function backgroundOf(note: NoteView): string {
  return isShared(note)
    ? memberBackground(note.seat)
    : `var(--highlight-${note.colour ?? "yellow"})`;
}

export function Swatches(props: {
  verb: string;
  chosen?: Colour | null;
  onPick(colour: Colour): void;
}) {
  return (
    <span class="swatches">
      {COLOURS.map((colour) => (
        <button
          key={colour}
          type="button"
          class="swatch"
          style={{ background: `var(--highlight-${colour})` }}
          title={`${props.verb} ${colour}`}
          aria-label={`${props.verb} ${colour}`}
          aria-pressed={props.chosen === undefined ? undefined : props.chosen === colour}
          onClick={() => props.onPick(colour)}
        />
      ))}
    </span>
  );
}
