import { type Measure, spacingOf } from "./text/spacing";

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export const measure: Measure = (text, family) => {
  ruler.font = `100px ${family}`;
  return ruler.measureText(text).width / 100;
};

/** Numbers the text layer's spans as their items are, and lays them over the printed letters. */
export function alignTextLayer(page: HTMLElement): void {
  if (page.querySelector("[data-item]")) return;
  const spans = page.querySelectorAll<HTMLElement>(".textLayer span:not(.markedContent)");
  for (const [index, { style, dataset, textContent }] of [...spans].entries()) {
    dataset.item = String(index);
    const stretch = Number(style.getPropertyValue("--scale-x"));
    if (!stretch) continue;
    const width = stretch * measure(textContent, style.fontFamily);
    const { family, wordSpacing, scale } = spacingOf(textContent, style.fontFamily, width, measure);
    style.fontFamily = family;
    style.wordSpacing = `${wordSpacing}em`;
    style.setProperty("--scale-x", String(scale));
  }
}
