/** Recognises each renderer's formulas, and recovers their TeX. */

import { texOfMathml } from "./mathml";

/** MathJax 2 leaves a preview, a rendering and a script with the TeX, side by side. */
const MATHJAX_2 =
  /(?:^| )(?:MathJax(?:_(?:Preview|Display|CHTML|SVG|SVG_Display|MathML|PHTML))?|MJXc-display)(?: |$)/;
const KATEX = /(?:^| )katex(?:-error)?(?: |$)/;

function hasClass(node: Node | null, pattern: RegExp): boolean {
  return pattern.test((node as Element | null)?.getAttribute?.("class") ?? "");
}

function scriptedTex(node: Node | null): string | null {
  const isTex = node?.nodeName === "SCRIPT" && /^math\/tex/.test((node as HTMLScriptElement).type);
  return isTex ? node.textContent : null;
}

/** KaTeX stacks a fraction from the bottom up. */
function katexText(node: Node): string {
  // It prints a command that it does not know, which must not run into the next letter.
  if (!node.hasChildNodes()) return (node.textContent ?? "").replace(/^\\\w+$/, "$& ");
  const stack = hasClass(node, /\bmfrac\b/) && (node as Element).querySelector("[class$=vlist]");
  if (!stack) return [...node.childNodes].map(katexText).join("");
  const rows = [...stack.children].map(katexText);
  return `\\frac{${rows.at(-1)}}{${rows[0]}}`;
}

function texInside(element: Element): string {
  const latex = element.querySelector("[data-latex]")?.getAttribute("data-latex");
  if (latex) return latex;
  const math = element.localName === "math" ? element : element.querySelector("math");
  if (math) {
    const annotation = math.querySelector('annotation[encoding="application/x-tex"]');
    const tex = annotation?.textContent ?? math.getAttribute("alttext");
    // LaTeXML breaks long lines with a comment sign.
    return tex?.replace(/(?<!\\)%\n/g, "") ?? texOfMathml(math);
  }
  return element.localName === "mjx-container" ? texOfMathml(element) : katexText(element);
}

/** The formula's TeX; "" for a further copy of a formula, and null for any other element. */
export function formulaTex(element: Element): string | null {
  const name = element.localName;
  if (name === "math" || name === "mjx-container" || hasClass(element, KATEX)) {
    return texInside(element);
  }
  if (hasClass(element, MATHJAX_2)) {
    const next = element.nextSibling;
    const isPreview = element.classList.contains("MathJax_Preview");
    if (isPreview && hasClass(next, MATHJAX_2)) return "";
    return scriptedTex(next) ?? texInside(element);
  }
  if (name !== "script") return null;
  return hasClass(element.previousSibling, MATHJAX_2) ? "" : scriptedTex(element);
}
