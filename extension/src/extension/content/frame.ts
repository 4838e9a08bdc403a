/** Holds a page of the extension: the lookup card, or the editor. Its origin keeps its text from
 * the host page, and the closed root keeps its window from it. */

import { create } from "./elements";
import { Float } from "./float";

const FIRST_HEIGHT = 160;

let open: {
  float: Float;
  frame: HTMLIFrameElement;
  near: DOMRect | null;
  opener: Element | null;
} | null = null;

/** With `write`, the editor in it takes the keyboard itself. Until then, keys would be lost there. */
export function openFrame(url: string, near: Range | Element | null, write = false): void {
  if (write) open?.float.box.remove();
  else closeFrame();
  const frame = create("iframe", { src: url, title: "Postil", allow: "clipboard-write" });
  const float = new Float("dialog", "Postil", frame);
  const box = near?.getBoundingClientRect();
  open = { float, frame, near: box?.height ? box : null, opener: document.activeElement };
  float.show();
  resizeFrame(FIRST_HEIGHT);
  if (!write) frame.addEventListener("load", () => frame.focus(), { once: true });
}

export function resizeFrame(height: number): void {
  if (!open) return;
  open.frame.style.height = `${height}px`;
  if (open.near) open.float.moveBeside(open.near, "below");
  else open.float.moveTo(innerWidth, 0);
}

export function closeFrame(): void {
  if (!open) return;
  open.float.box.remove();
  // Without this the keyboard is left with a window that is gone.
  window.focus();
  (open.opener as HTMLElement | null)?.focus?.({ preventScroll: true });
  open = null;
}
