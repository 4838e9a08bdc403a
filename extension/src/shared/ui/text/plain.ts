import { parsePieces } from "./pieces";

/** In Unicode's order, where a final sigma follows rho. */
const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi
  rho - sigma tau upsilon phi chi psi omega`.split(/\s+/);
const SIGNS = new Map(Object.entries({ ell: "ℓ", infty: "∞", times: "×", sqrt: "√", to: "→" }));

/** The text without its markup, for places that cannot typeset: tab titles, labels, the omnibox. */
export function plainText(raw: string): string {
  return parsePieces(raw)
    .map(({ kind, text }) => (kind === "text" ? text : bareFormula(text)))
    .join("");
}

function bareFormula(tex: string): string {
  return tex
    .replace(/\\(?:math(?:cal|bb|bf|rm|sf|tt)|text(?:bf|it|tt|sf|sc|rm)?|boldsymbol)/g, "")
    .replace(/\\(?:var)?([A-Za-z]+)/g, (_, name: string) => signOf(name) ?? name)
    .replace(/[\\{}]/g, "");
}

function signOf(name: string): string | undefined {
  const place = GREEK.indexOf(name.toLowerCase());
  if (place < 0) return SIGNS.get(name);
  const letter = String.fromCodePoint(0x3b1 + place);
  return name === name.toLowerCase() ? letter : letter.toUpperCase();
}
