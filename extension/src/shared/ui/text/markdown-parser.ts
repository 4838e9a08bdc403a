import MarkdownIt, { type StateBlock, type StateInline, type Token } from "markdown-it";
import { mathsAt } from "./maths";

function inlineMaths(state: StateInline, silent: boolean): boolean {
  const maths = mathsAt(state.src, state.pos);
  if (!maths || maths.end > state.posMax) return false;
  if (!silent) state.push(maths.display ? "display_maths" : "maths", "", 0).content = maths.tex;
  state.pos = maths.end;
  return true;
}

/** A displayed formula's own lines may look like a list or a heading: "- x", "=". */
function blockMaths(state: StateBlock, first: number, limit: number, silent: boolean): boolean {
  const opening = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0);
  const maths = mathsAt(state.src, opening);
  if (!maths?.display) return false;
  let last = first;
  while (last < limit && (state.eMarks[last] ?? 0) < maths.end) last++;
  if (last === limit || state.src.slice(maths.end, state.eMarks[last]).trim()) return false;
  // Read again without the markers of an enclosing quotation.
  const own = mathsAt(state.getLines(first, last + 1, state.blkIndent, false).trim(), 0);
  if (!own) return false;
  if (!silent) {
    state.push("display_maths", "", 0).content = own.tex;
    state.line = last + 1;
  }
  return true;
}

const parser = new MarkdownIt({ html: false, linkify: true, breaks: true });
// "train.py" is a file, not a site in Paraguay.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.inline.ruler.before("escape", "maths", inlineMaths);
parser.block.ruler.before("fence", "maths", blockMaths, { alt: ["paragraph", "list"] });

export function parseMarkdown(text: string): Token[] {
  return parser.parse(text, {});
}
