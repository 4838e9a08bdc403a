/** Holds a page of the extension: the lookup card, or the editor. Its origin keeps its text from
 * the host page, and the closed root keeps its window from it. */

import type { FrameMode } from "../../platform/page-messages";
import { create, isOurs, onUser } from "../elements";
import { Float } from "./float";

const FIRST_HEIGHT = 160;
/** The pointer may stray this far on its way from a citation to its card. */
const REACH = 24;

let open: {
  float: Float;
  frame: HTMLIFrameElement;
  mode: FrameMode;
  near: DOMRect | null;
  opener: Element | null;
} | null = null;

const hasKeyboard = (frame: Element) => (frame.getRootNode() as ShadowRoot).activeElement === frame;

/** Whether a card is open that the user asked for, or has clicked in. */
export const isFrameInUse = () => !!open && (open.mode !== "hover" || hasKeyboard(open.frame));

export const isFrameOpen = () => open !== null;

export function openFrame(url: string, near: Range | Element | null, mode: FrameMode): void {
  if (mode === "write") open?.float.box.remove();
  else closeFrame();
  const frame = create("iframe", { src: url, title: "Postil", allow: "clipboard-write" });
  const float = new Float("dialog", "Postil", frame);
  const box = near?.getBoundingClientRect();
  open = { float, frame, mode, near: box?.height ? box : null, opener: document.activeElement };
  float.show();
  resizeFrame(FIRST_HEIGHT);
  if (mode === "read" || mode === "file") {
    frame.addEventListener("load", () => frame.focus(), { once: true });
  }
}

export function resizeFrame(height: number): void {
  if (!open) return;
  const { frame, float, near } = open;
  frame.style.height = `${height}px`;
  if (near) float.moveClearOf(near);
  else float.moveTo(innerWidth, 0);
}

export function closeFrame(): void {
  if (!open) return;
  const { float, frame, mode, opener } = open;
  const tookKeyboard = hasKeyboard(frame) || (mode !== "hover" && mode !== "notice");
  open = null;
  float.box.remove();
  if (!tookKeyboard) return;
  // Without this the keyboard is left with a window that is gone.
  window.focus();
  (opener as HTMLElement | null)?.focus?.({ preventScroll: true });
}

onUser(document, "pointerdown", (event) => isOurs(event) || closeFrame());
onUser(document, "keydown", ({ key }) => key === "Escape" && closeFrame());
onUser(document, "scroll", () => isFrameInUse() || closeFrame());
// The page hears nothing while the pointer is in the frame, so the card goes by place, not time.
onUser(document, "pointermove", ({ x, y }) => {
  if (!open?.near || isFrameInUse()) return;
  const [near, card] = [open.near, open.float.box.getBoundingClientRect()];
  const between = (at: number, ...edges: number[]) =>
    at > Math.min(...edges) - REACH && at < Math.max(...edges) + REACH;
  const isOnWay =
    between(x, near.left, near.right, card.left, card.right) &&
    between(y, near.top, near.bottom, card.top, card.bottom);
  if (!isOnWay) closeFrame();
});
