/** Where the letters of an item stand. pdf.js tells only its whole width, and assumes evenly
 * stretched sans-serif letters. Papers have their own fonts, and justify a line by its spaces. */

import type { TextItem } from "./items";

/** The width of a text in a CSS font family, in font sizes. */
export type Measure = (text: string, family: string) => number;

const SERIF = '"Times New Roman", Times, "Liberation Serif", serif';
/** In font sizes: how far a space may shrink and grow before the letters must. */
const NARROWEST_SPACE = 0.15;
const WIDEST_SPACE = 0.85;
/** As a share of the width. A font that is further off has no true widths. */
const MOST_MISFIT = 0.4;

const spacesIn = (text: string) => text.split(" ").length - 1;

/** pdf.js gives the browser each font that it draws with, under the item's name for it. */
function familyOf({ text, font, family }: TextItem, width: number, measure: Measure): string {
  if (family.includes("monospace")) return family;
  const own = `"${font}", ${SERIF}`;
  return Math.abs(measure(text, own) - width) < MOST_MISFIT * width ? own : SERIF;
}

/** How to set the item's text so that it fills its width. Lengths are in font sizes. */
export function spacingOf(item: TextItem, measure: Measure) {
  const width = item.width / (item.size || 1);
  const family = familyOf(item, width, measure);
  const [natural, spaces] = [measure(item.text, family), spacesIn(item.text)];
  const space = measure(" ", family);
  const wanted = spaces && family !== item.family ? space + (width - natural) / spaces : space;
  const wordSpacing = Math.min(WIDEST_SPACE, Math.max(NARROWEST_SPACE, wanted)) - space;
  const scale = width / (natural + spaces * wordSpacing || 1);
  const widthOf = (part: string) => scale * (measure(part, family) + spacesIn(part) * wordSpacing);
  return { family, wordSpacing, scale, widthOf };
}
