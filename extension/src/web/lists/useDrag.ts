import { useEffect, useRef, useState } from "preact/hooks";

const EDGE_PX = 90;
const SCROLL_PER_PX = 0.3;
const SLOP_PX = 4;

export interface Drag<T> {
  /** What is being dragged, and the gap that it would drop into. Gap n lies above row n. */
  held: { item: T; gap: number | null } | null;
  start(item: T, event: PointerEvent): void;
}

function gapAt(y: number): number | null {
  let gap = null;
  for (const row of document.querySelectorAll(".entries .virtual-row")) {
    const { top, height } = row.getBoundingClientRect();
    const position = Number(row.getAttribute("aria-posinset"));
    if (y < top + height / 2) return position - 1;
    gap = position;
  }
  return gap;
}

/** Dragging by pointer events, which unlike HTML drag and drop work on a touch screen and outlast
 * the row leaving a virtual list. */
export function useDrag<T>(onDrop: (item: T, gap: number) => void): Drag<T> {
  const [held, setHeld] = useState<Drag<T>["held"]>(null);
  const drop = useRef(onDrop);
  drop.current = onDrop;
  const dragging = useRef<AbortController>(null);
  useEffect(() => () => dragging.current?.abort(), []);

  function start(item: T, pressed: PointerEvent) {
    if (pressed.button !== 0) return;
    pressed.preventDefault();
    dragging.current?.abort();
    dragging.current = new AbortController();
    const { signal } = dragging.current;
    let y = pressed.clientY;
    let moved = false;

    function follow() {
      if (signal.aborted) return;
      requestAnimationFrame(follow);
      if (!moved) return;
      const beyond = Math.min(y - EDGE_PX, 0) + Math.max(y - innerHeight + EDGE_PX, 0);
      scrollBy(0, beyond * SCROLL_PER_PX);
      const gap = gapAt(y);
      setHeld((old) => (old?.gap === gap ? old : { item, gap }));
    }
    function move(event: PointerEvent) {
      y = event.clientY;
      moved ||= Math.abs(y - pressed.clientY) > SLOP_PX;
    }
    function stop() {
      dragging.current?.abort();
      setHeld(null);
    }
    function release() {
      const gap = moved ? gapAt(y) : null;
      stop();
      if (gap !== null) drop.current(item, gap);
    }

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", stop, { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
    follow();
  }

  return { held, start };
}
