/** Where the letters of an item stand. pdf.js tells only its whole width, and assumes evenly
 * stretched sans-serif letters. Papers have serif ones, and justify a line by its spaces. */

/** The width of a text in a CSS font family, in font sizes. */
export type Measure = (text: string, family: string) => number;

const SERIF = '"Times New Roman", Times, "Liberation Serif", serif';
/** In font sizes: how far a space may shrink and grow before the letters must. */
const SHRINK = -0.07;
const GROW = 0.6;

const spacesIn = (text: string) => text.split(" ").length - 1;

/** How to set the text so that it fills `width`, which is in font sizes. */
export function spacingOf(text: string, generic: string, width: number, measure: Measure) {
  const family = generic.includes("monospace") ? generic : SERIF;
  const [natural, spaces] = [measure(text, family), spacesIn(text)];
  const wanted = spaces && family === SERIF ? (width - natural) / spaces : 0;
  const wordSpacing = Math.min(GROW, Math.max(SHRINK, wanted));
  const scale = width / (natural + spaces * wordSpacing || 1);
  const widthOf = (part: string) => scale * (measure(part, family) + spacesIn(part) * wordSpacing);
  return { family, wordSpacing, scale, widthOf };
}
