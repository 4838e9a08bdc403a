import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PdfView } from "./pdf-view";

const GAP_PX = 6;

interface Props extends HTMLAttributes<HTMLDivElement> {
  view: PdfView;
  /** Where on the screen the words are that it belongs to. */
  beside(): DOMRect;
}

/** Stands below some words, or above them if there is more room, and follows them. */
export function Floating({ view, beside, ...attributes }: Props) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const float = element.current as HTMLElement;
    function position() {
      const [words, frame] = [beside(), view.container.getBoundingClientRect()];
      const [above, below] = [words.top - frame.top, frame.bottom - words.bottom];
      const goesBelow = below > float.scrollHeight + 2 * GAP_PX || below > above;
      float.style.maxHeight = `${(goesBelow ? below : above) - 2 * GAP_PX}px`;
      const top = goesBelow ? words.bottom + GAP_PX : words.top - GAP_PX - float.offsetHeight;
      const centred = words.left + (words.width - float.offsetWidth) / 2 - frame.left;
      const furthest = frame.width - float.offsetWidth - GAP_PX;
      float.style.left = `${Math.max(GAP_PX, Math.min(centred, furthest))}px`;
      float.style.top = `${top - frame.top}px`;
    }
    position();
    const growing = new ResizeObserver(() => requestAnimationFrame(position));
    growing.observe(float);
    view.container.addEventListener("scroll", position);
    return () => {
      growing.disconnect();
      view.container.removeEventListener("scroll", position);
    };
  });
  return <div ref={element} {...attributes} />;
}
