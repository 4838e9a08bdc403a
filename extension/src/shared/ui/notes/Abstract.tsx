import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeRange } from "../../anchor";
import type { Colour, Quote } from "../../model/rows";
import { Button } from "../base/Button";
import { useQuery } from "../base/hooks";
import { RichText } from "../text/RichText";
import { Audience } from "./Audience";
import { Swatches } from "./colours";
import type { Highlights } from "./highlights";

const GAP_PX = 8;

interface Props {
  text: string;
  highlights: Highlights;
  /** The colour is null for "Note". */
  onHighlight(quote: Quote, colour: Colour | null, teamId?: string): void;
  /** A highlight was clicked, or with null the text beside one. */
  onPick(noteId: string | null): void;
}

/** The abstract, with a toolbar for the words that are selected in it. */
export function Abstract({ text, highlights, onHighlight, onPick }: Props) {
  const { root } = highlights;
  const range = useSelectedRange(root);
  const spaces = useQuery("spaces") ?? [];
  const [chosenId, setChosenId] = useState("");
  const team = spaces.find(({ id, kind }) => id === chosenId && kind === "team");
  const spaceId = (team ?? spaces.find(({ kind }) => kind === "personal"))?.id;

  function highlight(colour: Colour | null) {
    const quote = root.current && range && describeRange(root.current, range);
    if (!quote) return;
    getSelection()?.removeAllRanges();
    onHighlight(quote, colour, team?.id);
  }

  return (
    <div class="abstract">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard reaches each note in the list */}
      <p
        ref={root}
        class="abstract-text"
        onClick={({ clientX, clientY }) =>
          getSelection()?.isCollapsed && onPick(highlights.nextAt(clientX, clientY))
        }
      >
        <RichText text={text} links />
      </p>
      {range && (
        <Toolbar range={range} onHighlight={highlight}>
          {spaceId && spaces.length > 1 && <Audience spaceId={spaceId} onChange={setChosenId} />}
        </Toolbar>
      )}
    </div>
  );
}

/** The part of the selection inside `root`, once the pointer has let go. */
function useSelectedRange(root: RefObject<HTMLElement | null>): Range | null {
  const [range, setRange] = useState<Range | null>(null);
  useLayoutEffect(() => {
    const listening = new AbortController();
    let dragging = false;
    const follow = () => setRange(!dragging && root.current ? selectionIn(root.current) : null);
    const on = (type: string, handle: (event: Event) => void) =>
      document.addEventListener(type, handle, { signal: listening.signal });
    on("selectionchange", follow);
    // A finger selects by a long press and by handles, and the page never hears it let go.
    on("pointerdown", (event) => {
      const { pointerType, target } = event as PointerEvent;
      dragging = pointerType === "mouse" && !(target as Element).closest(".selection-toolbar");
    });
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        if (!dragging) return;
        dragging = false;
        follow();
      });
    }
    return () => listening.abort();
  }, []);
  return range;
}

function selectionIn(root: HTMLElement): Range | null {
  const selection = getSelection();
  if (!selection?.rangeCount || !selection.getRangeAt(0).intersectsNode(root)) return null;
  // A triple click ends just outside the paragraph.
  const range = selection.getRangeAt(0).cloneRange();
  if (!root.contains(range.startContainer)) range.setStart(root, 0);
  if (!root.contains(range.endContainer)) range.setEnd(root, root.childNodes.length);
  return range.toString().trim() ? range : null;
}

function Toolbar(props: {
  range: Range;
  onHighlight(colour: Colour | null): void;
  children: ComponentChildren;
}) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const toolbar = element.current as HTMLElement;
    const frame = (toolbar.parentElement as HTMLElement).getBoundingClientRect();
    const words = props.range.getBoundingClientRect();
    const centred = words.left - frame.left + (words.width - toolbar.offsetWidth) / 2;
    toolbar.style.left = `${Math.max(0, Math.min(centred, frame.width - toolbar.offsetWidth))}px`;
    // Below the words, since a phone puts its own menu above them.
    const fitsBelow = words.bottom + toolbar.offsetHeight + 2 * GAP_PX < innerHeight;
    const top = fitsBelow ? words.bottom + GAP_PX : words.top - toolbar.offsetHeight - GAP_PX;
    toolbar.style.top = `${top - frame.top}px`;
  }, [props.range]);

  return (
    <div
      ref={element}
      class="selection-toolbar"
      role="toolbar"
      aria-label="Selected words"
      // A press must not clear the selection.
      onMouseDown={(event) => event.preventDefault()}
    >
      <Swatches verb="Highlight" onPick={props.onHighlight} />
      <Button variant="quiet" compact icon="note" onClick={() => props.onHighlight(null)}>
        Note
      </Button>
      {props.children}
    </div>
  );
}
