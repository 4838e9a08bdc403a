import { parsePieces } from "./pieces";

/** The text without its markup, for places that cannot typeset: tab titles, labels, the omnibox. */
export function plainText(raw: string): string {
  return parsePieces(raw)
    .map(({ kind, text }) => (kind === "text" ? text : bareFormula(text)))
    .join("");
}

function bareFormula(tex: string): string {
  return tex.replace(/\\(?:math|text|bold)[a-z]*|[\\{}]/g, "");
}
