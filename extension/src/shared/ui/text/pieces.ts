import { MARKUP_START, markupAt, type Style } from "./markup";
import { mathsAt } from "./maths";

/** A run of a title or an abstract. `start` and `end` index the raw text, as search marks do. */
export interface Piece {
  kind: "text" | "inline" | "display";
  /** A formula's TeX, or the characters to show. */
  text: string;
  start: number;
  end: number;
  styles: Style[];
  href?: string;
}

type Setting = Pick<Piece, "styles" | "href">;

const LONGEST_MARKUP = 600;
const DEEPEST_NESTING = 8;
/** OpenReview has no emphasis but this: `$\textbf{words}$`. As text, the words can wrap. */
const WORDS_AS_FORMULA = /^(?:\\(?:text\w*|emph|underline|mbox)\{)+[^\\{}$^_]+\}+$/;

export function parsePieces(source: string): Piece[] {
  const pieces: Piece[] = [];

  function addText(start: number, end: number, setting: Setting): void {
    if (end > start) {
      pieces.push({ kind: "text", text: source.slice(start, end), start, end, ...setting });
    }
  }

  /** Returns the way to add what opens at `start`, and where it ends. */
  function claim(scope: string, start: number, setting: Setting, depth: number) {
    const maths = mathsAt(scope, start);
    if (maths && WORDS_AS_FORMULA.test(maths.tex)) {
      const from = scope.indexOf(maths.tex, start);
      return { end: maths.end, add: () => read(from, from + maths.tex.length, setting, depth + 1) };
    }
    if (maths) {
      const { tex: text, end } = maths;
      const kind = maths.display ? "display" : "inline";
      return { end, add: () => pieces.push({ kind, text, start, end, ...setting }) };
    }
    const markup = markupAt(scope.slice(start, start + LONGEST_MARKUP), scope[start - 1] ?? "");
    if (!markup) return null;
    const end = start + markup.end;
    const add = () => {
      if ("tex" in markup) {
        return pieces.push({ kind: "inline", text: markup.tex, start, end, ...setting });
      }
      const href = setting.href ?? markup.href;
      if ("text" in markup) {
        return pieces.push({ kind: "text", text: markup.text, start, end, ...setting, href });
      }
      const styles = markup.style ? [...setting.styles, markup.style] : setting.styles;
      const [from, to] = markup.inner;
      const inside = markup.literal ? DEEPEST_NESTING : depth + 1;
      return read(start + from, start + to, { styles, href }, inside);
    };
    return { end, add };
  }

  function read(from: number, to: number, setting: Setting, depth: number): void {
    const scope = source.slice(0, to);
    const starts = new RegExp(MARKUP_START);
    let plainFrom = from;
    starts.lastIndex = from;
    while (depth < DEEPEST_NESTING) {
      const start = starts.exec(scope)?.index;
      if (start === undefined) break;
      const claimed = claim(scope, start, setting, depth);
      if (!claimed) continue;
      addText(plainFrom, start, setting);
      claimed.add();
      plainFrom = starts.lastIndex = claimed.end;
    }
    addText(plainFrom, to, setting);
  }

  read(0, source.length, { styles: [] }, 0);
  return pieces;
}
