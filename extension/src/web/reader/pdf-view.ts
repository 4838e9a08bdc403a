/** pdf.js's viewer, with what the reader needs of it: places, zoom and painted rectangles. */

import { signal } from "@preact/signals";
import type { PageViewport, PDFDocumentProxy } from "pdfjs-dist";
import type { PDFPageView } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import type { PageRect } from "../../shared/model/rows";
import { alignTextLayer } from "./measure";
import {
  AnnotationEditorType,
  AnnotationMode,
  EventBus,
  LinkTarget,
  PDFLinkService,
  PDFViewer,
  TouchManager,
} from "./pdfjs";
import { narrow } from "./settings";

export interface PagePoint {
  page: number;
  x: number;
  y: number;
}

/** The top of the screen. `down` is a share of the page's height, so it holds at any zoom. */
export type ReadingPlace = { page: number; down: number };

export interface PaintedRect extends PageRect {
  class: string;
  colour?: string;
  noteId?: string;
  /** Stands in the nearer margin, level with the rectangle. Its class gives its size. */
  inMargin?: boolean;
}

export type Destination = string | unknown[];

/** While a zoom goes on, the pages are stretched. They are drawn anew after this pause. */
const REDRAW_MS = 200;
const MARGIN_SHARE = 0.015;
/** The kinds of annotation that an import turns into highlights. */
const IMPORTED = /^(?:Highlight|Underline|Squiggly|StrikeOut|Square|Circle|Text|Caret)$/;

export class PdfView {
  readonly page = signal(1);
  readonly scale = signal(1);
  /** Whether the first page is on the screen. Other work waits for that. */
  readonly drawn = signal(false);
  /** The places that links were followed from. */
  readonly trail = signal<ReadingPlace[]>([]);
  private readonly viewer: PDFViewer;
  private readonly links: PDFLinkService;
  private readonly closing = new AbortController();
  private readonly groups = new Map<string, Map<number, PaintedRect[]>>();
  private readonly textLayers = new Map<PDFPageView, PDFPageView["textLayer"]>();

  constructor(
    readonly pdf: PDFDocumentProxy,
    readonly container: HTMLDivElement,
    start: ReadingPlace,
  ) {
    const eventBus = new EventBus();
    const links = { eventBus, externalLinkTarget: LinkTarget.BLANK, ignoreDestinationZoom: true };
    this.links = new PDFLinkService(links);
    const follow = this.links.goToDestination.bind(this.links);
    this.links.goToDestination = (destination) => {
      this.rememberPlace();
      return follow(destination);
    };
    const options = {
      container,
      eventBus,
      linkService: this.links,
      annotationMode: AnnotationMode.ENABLE_STORAGE,
      annotationEditorMode: AnnotationEditorType.DISABLE,
      // A phone has no room for a margin beside the pages.
      removePageBorders: narrow.matches,
      enableSelectionRendering: false,
      abortSignal: this.closing.signal,
    };
    this.viewer = new PDFViewer(options);
    eventBus.on("pagesinit", () => {
      this.fit("auto");
      this.goTo(start);
      this.followGestures();
    });
    eventBus.on("pagechanging", ({ pageNumber }: { pageNumber: number }) => {
      this.page.value = pageNumber;
    });
    eventBus.on("scalechanging", ({ scale }: { scale: number }) => {
      this.scale.value = scale;
    });
    eventBus.on("pagerendered", ({ pageNumber }: { pageNumber: number }) => {
      this.paintPage(pageNumber);
      this.drawn.value = true;
    });
    eventBus.on("textlayerrendered", ({ source }: { source: PDFPageView }) => {
      alignTextLayer(source.div, source.pdfPage).catch(console.warn);
      this.textLayers.set(source, source.textLayer);
      this.releaseDroppedText();
    });
    this.links.setViewer(this.viewer);
    this.links.setDocument(pdf);
    this.viewer.setDocument(pdf);
  }

  close(): void {
    this.viewer.setDocument(null as never);
    this.closing.abort();
  }

  get place(): ReadingPlace {
    const { top } = this.container.getBoundingClientRect();
    let page = this.page.peek();
    while (page > 1 && this.frameOf(page - 1).bottom > top) page--;
    const frame = this.frameOf(page);
    return { page, down: Math.round((1000 * (top - frame.top)) / frame.height) / 1000 };
  }

  goTo({ page, down }: ReadingPlace): void {
    const pageNumber = Math.min(Math.max(1, page), this.pdf.numPages);
    this.viewer.scrollPageIntoView({ pageNumber });
    this.container.scrollTop += down * this.frameOf(pageNumber).height;
  }

  follow(destination: Destination): Promise<void> {
    return this.links.goToDestination(destination);
  }

  rememberPlace(): void {
    this.trail.value = [...this.trail.value, this.place];
  }

  goBack(): void {
    const last = this.trail.value.at(-1);
    this.trail.value = this.trail.value.slice(0, -1);
    if (last) this.goTo(last);
  }

  /** Scrolls only if the rectangle is not in plain view. */
  reveal(rect: PageRect): void {
    const [seen, screen] = [this.onScreen(rect), this.container.getBoundingClientRect()];
    if (seen.top < screen.top || seen.bottom > screen.bottom - screen.height / 8) {
      this.container.scrollTop += seen.top - screen.top - screen.height / 4;
    }
    if (seen.left < screen.left || seen.right > screen.right) {
      this.container.scrollLeft += seen.left - screen.left - screen.width / 8;
    }
  }

  fit(mode: "auto" | "page-width" | "page-fit"): void {
    this.viewer.currentScaleValue = mode;
  }

  zoom(steps: number): void {
    this.viewer.updateScale({ steps, drawingDelay: REDRAW_MS });
  }

  /** The page under a point of the screen, and the point in its coordinates. Given a page, the
   * point is moved onto it. */
  pointAt(clientX: number, clientY: number, onPage?: number): PagePoint | null {
    const under = document
      .elementFromPoint(clientX, clientY)
      ?.closest<HTMLElement>("[data-page-number]");
    const page = onPage ?? Number(under?.dataset.pageNumber);
    if (!page) return null;
    const [frame, viewport] = [this.frameOf(page), this.viewportOf(page)];
    const share = (part: number) => Math.min(1, Math.max(0, part));
    const [x, y] = viewport.convertToPdfPoint(
      share((clientX - frame.left) / frame.width) * viewport.width,
      share((clientY - frame.top) / frame.height) * viewport.height,
    );
    return { page, x, y };
  }

  onScreen(rect: PageRect): DOMRect {
    const [frame, { x, y, width, height }] = [this.frameOf(rect.page), this.sharesOf(rect)];
    const [left, top] = [frame.left + x * frame.width, frame.top + y * frame.height];
    return new DOMRect(left, top, width * frame.width, height * frame.height);
  }

  /** Replaces the rectangles that were painted under this name. */
  paint(group: string, rects: PaintedRect[]): void {
    const byPage = new Map<number, PaintedRect[]>();
    for (const rect of rects) byPage.set(rect.page, [...(byPage.get(rect.page) ?? []), rect]);
    const changed = new Set([...(this.groups.get(group)?.keys() ?? []), ...byPage.keys()]);
    this.groups.set(group, byPage);
    for (const page of changed) this.paintPage(page);
  }

  /** Leaves the PDF's own highlights off a page. */
  async hideEmbeddedHighlights(page: number): Promise<void> {
    const { annotationStorage } = this.pdf;
    const annotations = await (await this.pdf.getPage(page)).getAnnotations();
    const shown = annotations.filter(
      ({ id, subtype }) => IMPORTED.test(subtype) && !annotationStorage.has(id),
    );
    if (shown.length === 0) return;
    for (const { id } of shown) annotationStorage.setValue(id, { noView: true });
    this.pageView(page)?.reset();
    this.viewer.update();
  }

  /** When pdf.js drops a page that is far from the screen, these two helpers keep its spans. */
  private releaseDroppedText(): void {
    for (const [page, layer] of this.textLayers) {
      if (page.textLayer) continue;
      layer?.highlighter?.setTextMapping([], []);
      layer?.accessibilityManager?.setTextMapping([]);
      this.textLayers.delete(page);
    }
  }

  private pageView(page: number): PDFPageView | undefined {
    return this.viewer.getPageView(page - 1);
  }

  private frameOf(page: number): DOMRect {
    return this.pageView(page)?.div.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
  }

  private viewportOf(page: number): PageViewport {
    return (this.pageView(page) as PDFPageView).viewport;
  }

  /** As shares of the page as it is shown, whatever its rotation or crop. */
  private sharesOf({ page, box: [left, bottom, right, top] }: PageRect) {
    const viewport = this.viewportOf(page);
    const [x1, y1] = viewport.convertToViewportPoint(left, bottom) as [number, number];
    const [x2, y2] = viewport.convertToViewportPoint(right, top) as [number, number];
    return {
      x: Math.min(x1, x2) / viewport.width,
      y: Math.min(y1, y2) / viewport.height,
      width: Math.abs(x2 - x1) / viewport.width,
      height: Math.abs(y2 - y1) / viewport.height,
    };
  }

  /** Beside the canvas, so that pdf.js keeps them through a zoom and drops them with the page. */
  private paintPage(page: number): void {
    const wrapper = this.pageView(page)?.div.querySelector(".canvasWrapper");
    if (!wrapper) return;
    for (const old of wrapper.querySelectorAll(".painted")) old.remove();
    for (const rect of [...this.groups.values()].flatMap((group) => group.get(page) ?? [])) {
      const element = document.createElement("div");
      const { x, y, width, height } = this.sharesOf(rect);
      element.className = `painted ${rect.class}`;
      const shares = rect.inMargin
        ? { top: y, [x < 0.5 ? "left" : "right"]: MARGIN_SHARE }
        : { left: x, top: y, width, height };
      for (const [name, share] of Object.entries(shares)) {
        element.style.setProperty(name, `${100 * share}%`);
      }
      if (rect.colour) element.style.setProperty("--wash", rect.colour);
      if (rect.noteId) element.dataset.note = rect.noteId;
      wrapper.append(element);
    }
  }

  private followGestures(): void {
    const { container, viewer } = this;
    const { signal } = this.closing;
    // pdf.js rounds each step, so small ones are gathered until they count.
    let pending = 1;
    const zoomAt = (x: number, y: number, factor: number) => {
      const before = viewer.currentScale;
      const frame = container.getBoundingClientRect();
      const origin = [x - frame.left + container.offsetLeft, y - frame.top + container.offsetTop];
      viewer.updateScale({ scaleFactor: pending * factor, origin, drawingDelay: REDRAW_MS });
      pending = viewer.currentScale === before ? Math.min(1.1, Math.max(0.9, pending * factor)) : 1;
    };
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomAt(event.clientX, event.clientY, 1.01 ** -Math.max(-15, Math.min(15, event.deltaY)));
    };
    container.addEventListener("wheel", onWheel, { passive: false, signal });
    const onPinching = ([x, y]: [number, number], before: number, after: number) =>
      zoomAt(x, y, after / before);
    new TouchManager({ container, signal, onPinching: onPinching as never });

    let width = container.clientWidth;
    const resizing = new ResizeObserver(() => {
      if (container.clientWidth === width) return;
      width = container.clientWidth;
      if (Number.isNaN(Number(viewer.currentScaleValue)))
        this.fit(viewer.currentScaleValue as "auto");
    });
    resizing.observe(container);
    signal.addEventListener("abort", () => resizing.disconnect());
  }
}
