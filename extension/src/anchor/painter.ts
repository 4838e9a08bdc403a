/** Paints highlights without touching the page's nodes. */

import type { Colour } from "../store/rows";
import { isText, readText } from "./page-text";
import { addStyles } from "./styles";

export interface Stroke {
  id: string;
  range: Range;
  colour: Colour;
  /** A teammate's highlight is paler, and underlined. */
  mine: boolean;
}

/** As "red green blue". They are laid on thinly, so that they suit light and dark pages alike. */
export const INKS: Record<Colour, string> = {
  yellow: "255 200 0",
  green: "52 199 110",
  blue: "66 160 255",
  pink: "255 100 160",
  purple: "165 115 255",
};
const LAYERS = { "": 0.36, "team-": 0.16, "active-": 0.34 };
type Layer = keyof typeof LAYERS;

interface Painted extends Stroke {
  runs: Range[];
  formulas: Element[];
}

function tint(colour: Colour, layer: Layer): string {
  return `rgb(${INKS[colour]} / ${LAYERS[layer]})`;
}

function highlightRules(): string {
  const rules = (Object.keys(INKS) as Colour[]).flatMap((colour) =>
    (Object.keys(LAYERS) as Layer[]).map((layer) => {
      const line = layer === "team-" ? `text-decoration:underline 2px rgb(${INKS[colour]})` : "";
      return `::highlight(postil-${layer}${colour}){background-color:${tint(colour, layer)};${line}}`;
    }),
  );
  return rules.join("");
}

function takeApart(stroke: Stroke): Painted {
  const painted: Painted = { ...stroke, runs: [], formulas: [] };
  for (const { node, offset, start, end } of readText(stroke.range).pieces) {
    if (isText(node)) {
      const run = new Range();
      run.setStart(node, offset);
      run.setEnd(node, offset + end - start);
      painted.runs.push(run);
    } else painted.formulas.push(node);
  }
  return painted;
}

/** Firefox does not let a content script read the registry, so each painter keeps its own list. */
const painters = new Set<Painter>();
let styled = false;

export class Painter {
  private painted: Painted[] = [];
  private active: string | null = null;
  private tints: Animation[] = [];

  /** Replaces all that this painter has painted. */
  paint(strokes: Stroke[]): void {
    this.painted = strokes.map(takeApart);
    this.draw();
  }

  /** Deepens one highlight's colour. */
  emphasise(id: string | null): void {
    if (id === this.active) return;
    this.active = id;
    this.draw();
  }

  clear(): void {
    this.paint([]);
  }

  /** The highlights under a point of the viewport, shortest first. */
  idsAt(x: number, y: number): string[] {
    const isHit = (part: Range | Element) =>
      Array.from(part.getClientRects()).some(
        (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
      );
    return this.painted
      .filter(({ runs, formulas }) => runs.some(isHit) || formulas.some(isHit))
      .sort((one, other) => String(one.range).length - String(other.range).length)
      .map(({ id }) => id);
  }

  private layersOf({ id, mine }: Stroke): Layer[] {
    const base = mine ? "" : "team-";
    return id === this.active ? [base, "active-"] : [base];
  }

  private draw(): void {
    if (this.painted.length) painters.add(this);
    else if (!painters.delete(this)) return;
    this.tintFormulas();
    if (typeof Highlight === "function") Painter.register();
  }

  /** A highlight colours text nodes only, and MathJax draws its glyphs without any. A finished
   * animation colours the whole formula, and needs no attribute on it. */
  private tintFormulas(): void {
    for (const animation of this.tints) animation.cancel();
    this.tints = this.painted.flatMap((stroke) => {
      const coats = this.layersOf(stroke).map((layer) => tint(stroke.colour, layer));
      const backgroundImage = coats.map((coat) => `linear-gradient(${coat},${coat})`).join();
      return stroke.formulas.flatMap(
        (formula) => formula.animate?.({ backgroundImage }, { fill: "forwards" }) ?? [],
      );
    });
  }

  /** The registry's names are the document's, so all painters fill them together. */
  private static register(): void {
    if (!styled) addStyles(document, highlightRules());
    styled = true;
    const highlights = new Map<string, Highlight>();
    for (const painter of painters) {
      for (const stroke of painter.painted) {
        for (const layer of painter.layersOf(stroke)) {
          const highlight = highlights.get(layer + stroke.colour) ?? new Highlight();
          highlights.set(layer + stroke.colour, highlight);
          for (const run of stroke.runs) highlight.add(run);
        }
      }
    }
    for (const layer in LAYERS) {
      for (const colour in INKS) {
        const highlight = highlights.get(layer + colour);
        if (highlight) CSS.highlights.set(`postil-${layer}${colour}`, highlight);
        else CSS.highlights.delete(`postil-${layer}${colour}`);
      }
    }
  }
}
