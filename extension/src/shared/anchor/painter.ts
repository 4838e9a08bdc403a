/** Paints highlights without touching the page's nodes. */

import type { Colour } from "../model/rows";
import { isText, readText } from "./page-text";
import { addStyles } from "./styles";

export interface HighlightRange {
  id: string;
  range: Range;
  colour: Colour;
  /** A CSS colour to use instead, such as the author's. */
  ink?: string;
  /** A teammate's highlight is paler, and underlined. */
  mine: boolean;
}

/** They are laid on thinly, so that they suit light and dark pages alike. */
export const HIGHLIGHT_COLOURS: Record<Colour, string> = {
  yellow: "#ffc800",
  green: "#34c76e",
  blue: "#42a0ff",
  pink: "#ff64a0",
  purple: "#a573ff",
};
const OPACITY = { own: 36, team: 16, active: 30 };

/** One layer of colour, with the name that it has in the document's registry. */
interface Layer {
  name: string;
  background: string;
  line: string;
}

interface Painted extends HighlightRange {
  runs: Range[];
  formulas: Element[];
}

function layerOf({ colour, ink }: HighlightRange, kind: keyof typeof OPACITY): Layer {
  const paint = ink ?? HIGHLIGHT_COLOURS[colour];
  return {
    name: `postil-${kind}-${ink?.replace(/\W/g, "") ?? colour}`,
    background: `color-mix(in srgb,${paint} ${OPACITY[kind]}%,transparent)`,
    line: kind === "team" ? `text-decoration:underline 2px ${paint}` : "",
  };
}

function splitIntoRuns(highlightRange: HighlightRange): Painted {
  const painted: Painted = { ...highlightRange, runs: [], formulas: [] };
  for (const { node, offset, start, end } of readText(highlightRange.range).pieces) {
    if (isText(node)) {
      const run = new Range();
      run.setStart(node, offset);
      run.setEnd(node, offset + end - start);
      painted.runs.push(run);
    } else painted.formulas.push(node);
  }
  return painted;
}

/** Firefox does not let a content script iterate over the registry, so this mirrors it. */
const registered = new Map<string, Highlight>();

function highlightFor({ name, background, line }: Layer): Highlight {
  let highlight = registered.get(name);
  if (!highlight) {
    highlight = new Highlight();
    registered.set(name, highlight);
    CSS.highlights.set(name, highlight);
    addStyles(document, `::highlight(${name}){background-color:${background};${line}}`);
  }
  return highlight;
}

/** Returns the functions that remove the layer. */
function apply(kind: Layer, { runs, formulas }: Painted): (() => void)[] {
  if (typeof Highlight !== "function") return [];
  const highlight = highlightFor(kind);
  // A highlight colours text nodes only, and MathJax draws its glyphs without any. A finished
  // animation colours the whole formula, and needs no attribute on it.
  const background = kind.name.includes("active")
    ? { backgroundImage: Array(2).fill(`linear-gradient(${kind.background},${kind.background})`) }
    : { backgroundColor: [kind.background, kind.background] };
  return [
    ...runs.map((run) => {
      highlight.add(run);
      return () => highlight.delete(run);
    }),
    ...formulas.map((formula) => {
      const animation = formula.animate(background, { fill: "forwards" });
      return () => animation.cancel();
    }),
  ];
}

export class Painter {
  private painted: Painted[] = [];
  private active: string | null = null;
  private erasers: (() => void)[] = [];
  private emphasisErasers: (() => void)[] = [];

  /** Replaces all that this painter has painted. */
  paint(highlightRanges: HighlightRange[]): void {
    for (const erase of this.erasers) erase();
    this.painted = highlightRanges.map(splitIntoRuns);
    this.erasers = this.painted.flatMap((one) =>
      apply(layerOf(one, one.mine ? "own" : "team"), one),
    );
    this.emphasise(this.active);
  }

  /** Deepens one highlight's colour. */
  emphasise(id: string | null): void {
    for (const erase of this.emphasisErasers) erase();
    this.active = id;
    const highlightRange = this.painted.find((one) => one.id === id);
    this.emphasisErasers = highlightRange
      ? apply(layerOf(highlightRange, "active"), highlightRange)
      : [];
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
}
