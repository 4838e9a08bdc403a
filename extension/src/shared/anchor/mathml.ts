/** Writes TeX for a formula whose page keeps none: MathML, or MathJax 3's glyphs. */

const KINDS =
  /^(?:math|m(?:[inos]|text|row|style|su[bp]|subsup|frac|sqrt|root|over|under|underover|tr|td|error))$|^texatom$/;
const UNSHOWN = /^(?:annotation|annotation-xml|mphantom|defs|title|surd)$/;
const FONTS: Record<string, string> = {
  bold: "mathbf",
  "bold-italic": "boldsymbol",
  "double-struck": "mathbb",
  fraktur: "mathfrak",
  monospace: "mathtt",
  "sans-serif": "mathsf",
  script: "mathcal",
};
const ACCENTS = Object.entries({
  tilde: "~˜\u0303",
  hat: "^ˆ\u0302",
  bar: "¯ˉ―‾\u0304",
  dot: "˙\u0307",
  vec: "→\u20d7",
});
/** Function application and its kin, and the root sign, which `\sqrt` draws itself. */
const UNWRITTEN = /[\u2061-\u2064\u200b√]/g;

/** MathJax names its CHTML elements, and labels its SVG groups, after the MathML that they show. */
function kindOf(element: Element): string {
  const kind = element.getAttribute("data-mml-node") ?? element.localName.replace("mjx-", "");
  return kind.toLowerCase();
}

function operandsOf(element: Element): Element[] {
  return [...element.children].flatMap((child) => {
    const kind = kindOf(child);
    if (UNSHOWN.test(kind)) return [];
    return KINDS.test(kind) ? [child] : operandsOf(child);
  });
}

function charactersOf(token: Element): string {
  const glyphs = [...token.querySelectorAll("mjx-c, [data-c]")].map((glyph) => {
    const code =
      glyph.getAttribute("data-c") ?? glyph.getAttribute("class")?.match(/mjx-c(\w+)/)?.[1];
    // Italics are TeX's default, and other alphabets are worth keeping.
    const character = code ? String.fromCodePoint(Number.parseInt(code, 16) || 32) : "";
    return /[𝐴-𝑧𝛢-𝜛ℎ]/u.test(character) ? character.normalize("NFKC") : character;
  });
  return (glyphs.join("") || (token.textContent ?? "")).replace(UNWRITTEN, "");
}

function tokenTex(token: Element, kind: string): string {
  const text = charactersOf(token).replace(/[{}%#&$_]/g, "\\$&");
  const font = FONTS[token.getAttribute("mathvariant") ?? ""];
  if (kind === "mtext") return `\\text{${text}}`;
  if (font) return `\\${font}{${text}}`;
  return /^[a-z]{2,}$/i.test(text) ? `\\operatorname{${text}}` : text;
}

/** MathJax lays the operands out in the order in which it draws them. */
function inMathmlOrder(element: Element, kind: string): Element[] {
  const operands = operandsOf(element);
  const chtml = element.localName.startsWith("mjx-");
  const drawn = chtml || element.hasAttribute("data-mml-node");
  const pick = (...order: number[]) => order.flatMap((index) => operands[index] ?? []);
  if (drawn && kind === "msubsup") return pick(0, 2, 1);
  if (drawn && kind === "mroot") return chtml ? pick(1, 0) : pick(0, 1);
  // In SVG, limits that stand beside their sign come upper first. Lower is a negative shift.
  const lowerIsLast = operands[2]?.getAttribute("transform")?.includes(",-");
  if (kind === "munderover" && lowerIsLast) return pick(0, 2, 1);
  if (!chtml || !/^m(?:under|over)/.test(kind)) return operands;
  if (element.getAttribute("limits") === "false") return pick(0, 2, 1);
  if (kind === "mover") return pick(1, 0);
  return kind === "munderover" ? pick(1, 2, 0) : operands;
}

export function texOfMathml(element: Element): string {
  const kind = kindOf(element);
  if (/^m(?:[inos]|text)$/.test(kind)) return tokenTex(element, kind);
  // The renderer's complaint says nothing of what the author wrote.
  if (kind === "merror") return "?";
  const parts = inMathmlOrder(element, kind).map(texOfMathml);
  const [base = "", first = "", second = ""] = parts;
  switch (kind) {
    case "mfrac":
      return `\\frac{${base}}{${first}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${first}]{${base}}`;
    case "msub":
      return `${base}_{${first}}`;
    case "munder":
      return /^(?:―|\\_)?$/.test(first) ? `\\underline{${base}}` : `${base}_{${first}}`;
    case "msup":
    case "mover": {
      const accent =
        kind === "mover" && first && ACCENTS.find(([, marks]) => marks.includes(first));
      return accent ? `\\${accent[0]}{${base}}` : `${base}^{${first}}`;
    }
    case "msubsup":
    case "munderover":
      return `${base}_{${first}}^{${second}}`;
    default:
      return parts.join(kind === "mtr" ? "\\ " : "");
  }
}
