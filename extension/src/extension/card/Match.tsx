import { useLayoutEffect, useRef } from "preact/hooks";
import type { Paper } from "../../shared/model/rows";
import { PaperView } from "../shell/PaperView";

/** The paper that was looked up, with its whole abstract and its notes. */
export function Match({ paper, passive }: { paper: Paper; passive?: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  // Tab then goes to the card's own buttons, and Escape closes it.
  useLayoutEffect(() => {
    if (!passive) root.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={root} class="card-match" tabIndex={-1}>
      <PaperView resolved={{ paper, claim: null }} />
    </div>
  );
}
