import type { PDFPageProxy } from "pdfjs-dist";
import { readItems } from "./text/items";
import { type Measure, spacingOf } from "./text/spacing";

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export const measure: Measure = (text, family) => {
  ruler.font = `100px ${family}`;
  return ruler.measureText(text).width / 100;
};

/** Numbers the text layer's spans as their items are, and lays them over the printed letters.
 * pdf.js stretches them its own way again at each zoom. */
export async function alignTextLayer(element: HTMLElement, page: PDFPageProxy): Promise<void> {
  const spans = [...element.querySelectorAll<HTMLElement>(".textLayer span:not(.markedContent)")];
  for (const [index, { dataset }] of spans.entries()) dataset.item = String(index);
  for (const item of (await readItems(page)).items) {
    const style = spans[item.index]?.style;
    if (!style?.getPropertyValue("--scale-x") || item.downward) continue;
    const { family, wordSpacing, scale } = spacingOf(item, measure);
    style.fontFamily = family;
    style.wordSpacing = `${wordSpacing}em`;
    style.setProperty("--scale-x", String(scale));
  }
}
