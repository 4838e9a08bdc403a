/** A box that floats over the host page.
 *
 * It lives in the top layer, where no opacity, filter or transform of the page's can reach it. */

import { addStyles } from "../../../shared/anchor/styles";
import { closedRoot, create } from "../elements";
import css from "./floats.css";

const MARGIN = 8;
/** A box takes no clicks this soon, so that a page cannot slip it under one meant for itself. */
const SETTLE_MS = 200;

let layer: ShadowRoot | undefined;

export class Float {
  readonly box: HTMLElement;
  /** Only Chromium can tell. */
  isCovered = false;
  private settling: number | undefined;

  constructor(role: string, label: string | null, ...children: Node[]) {
    this.box = create("div", { popover: "manual", role, ariaLabel: label });
    this.box.append(...children);
    const options = { trackVisibility: true, delay: 100 } as IntersectionObserverInit;
    new IntersectionObserver((entries) => {
      const latest = entries.at(-1) as IntersectionObserverEntry & { isVisible?: boolean };
      this.isCovered = latest.isIntersecting && latest.isVisible === false;
    }, options).observe(this.box);
  }

  get isShown(): boolean {
    return this.box.matches(":popover-open");
  }

  show(): void {
    if (!layer) {
      layer = closedRoot();
      addStyles(layer, css);
    }
    const { host } = layer;
    if (!host.isConnected) document.documentElement.append(host);
    if (!this.box.isConnected) layer.append(this.box);
    if (!this.isShown) this.box.showPopover();
  }

  /** Shows it, but lets clicks through to the page for a moment. */
  offer(): void {
    this.show();
    this.box.inert = true;
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => {
      this.box.inert = false;
    }, SETTLE_MS);
  }

  hide(): void {
    if (this.isShown) this.box.hidePopover();
  }

  /** As near to this corner as the viewport allows. */
  moveTo(left: number, top: number): void {
    const { offsetWidth, offsetHeight, style } = this.box;
    const width = Math.min(innerWidth, document.documentElement.clientWidth);
    const within = (wanted: number, room: number) =>
      Math.max(MARGIN, Math.min(wanted, room - MARGIN));
    style.left = `${within(left, width - offsetWidth)}px`;
    style.top = `${within(top, innerHeight - offsetHeight)}px`;
  }

  /** Below a rectangle or above it or, if it is too tall for both, to one side. */
  moveClearOf(target: DOMRect): void {
    const { offsetWidth, offsetHeight } = this.box;
    const fits = Math.max(target.top, innerHeight - target.bottom) >= offsetHeight + 2 * MARGIN;
    const left = [target.right + MARGIN, target.left - MARGIN - offsetWidth].find(
      (one) => one >= MARGIN && one + offsetWidth + 3 * MARGIN <= innerWidth,
    );
    if (fits || left === undefined) this.moveBeside(target, "below");
    else this.moveTo(left, target.top - offsetHeight / 2);
  }

  /** Centred on the preferred side of a rectangle, or on the other if it has no room there. */
  moveBeside(target: DOMRect, side: "above" | "below"): void {
    const { offsetWidth, offsetHeight } = this.box;
    const above = target.top - MARGIN - offsetHeight;
    const below = target.bottom + MARGIN;
    const fitsAbove = above >= MARGIN;
    const goesAbove = fitsAbove && (side === "above" || below + offsetHeight > innerHeight);
    this.moveTo(target.left + (target.width - offsetWidth) / 2, goesAbove ? above : below);
  }
}
