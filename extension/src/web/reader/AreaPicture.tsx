import type { PDFDocumentProxy, RenderTask } from "pdfjs-dist";
import { useEffect, useRef } from "preact/hooks";
import type { PageRect } from "../../shared/model/rows";
import { AnnotationMode } from "./pdfjs";

/** In CSS pixels: the widest panel, and the most that one note may take of its height. */
const [WIDTH, HEIGHT] = [400, 200];
const LARGEST_SCALE = 1.5;

/** What an area highlight shows, drawn once its note comes into view. */
export function AreaPicture({ pdf, rect }: { pdf: PDFDocumentProxy; rect: PageRect }) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    let drawing: RenderTask | undefined;
    async function draw() {
      const page = await pdf.getPage(rect.page);
      const whole = page.getViewport({ scale: 1 });
      const [x1, y1] = whole.convertToViewportPoint(rect.box[0], rect.box[1]) as [number, number];
      const [x2, y2] = whole.convertToViewportPoint(rect.box[2], rect.box[3]) as [number, number];
      const [width, height] = [Math.abs(x2 - x1) || 1, Math.abs(y2 - y1) || 1];
      const fit = Math.min(WIDTH / width, HEIGHT / height, LARGEST_SCALE);
      const scale = fit * devicePixelRatio;
      canvas.width = Math.ceil(width * scale);
      canvas.height = Math.ceil(height * scale);
      canvas.style.width = `${width * fit}px`;
      const offsets = { offsetX: -Math.min(x1, x2) * scale, offsetY: -Math.min(y1, y2) * scale };
      const viewport = page.getViewport({ scale, ...offsets });
      drawing = page.render({ canvas, viewport, annotationMode: AnnotationMode.DISABLE });
      await drawing.promise;
    }
    const watching = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watching.disconnect();
      // It fails if the reader closes meanwhile.
      draw().catch(() => undefined);
    });
    watching.observe(canvas);
    return () => {
      watching.disconnect();
      drawing?.cancel();
    };
  }, []);
  return (
    <canvas
      ref={element}
      class="area-picture"
      role="img"
      aria-label={`Area on page ${rect.page}`}
    />
  );
}
