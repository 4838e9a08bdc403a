import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openingWords } from "../../../../../extension/src/shared/ui/paper/label";
import { parsePieces } from "../../../../../extension/src/shared/ui/text/pieces";
import { plainText } from "../../../../../extension/src/shared/ui/text/plain";

/** Formulas as ⟦tex⟧, styles as <style>…>, links as …→url. */
function sketch(source: string): string {
  const drawn = parsePieces(source).map(({ kind, text, styles, href }) => {
    const core = { text, inline: `⟦${text}⟧`, display: `⟦⟦${text}⟧⟧` }[kind];
    const styled = styles.length ? `<${styles.join("+")} ${core}>` : core;
    return href ? `${styled}→${href}` : styled;
  });
  return drawn.join("");
}

describe("an abstract's markup", () => {
  test.each([
    ["a rate of $O(1/t)$.", "a rate of ⟦O(1/t)⟧."],
    [String.raw`\(x\) and \[y\] and $$z$$`, "⟦x⟧ and ⟦⟦y⟧⟧ and ⟦⟦z⟧⟧"],
    [String.raw`3$\times$4 and $2$x`, String.raw`3⟦\times⟧4 and ⟦2⟧x`],
    [String.raw`$a\$b$`, String.raw`⟦a\$b⟧`],
    [String.raw`$\text{a$^2$b}$ and $c{$`, String.raw`⟦\text{a$^2$b}⟧ and ⟦c{⟧`],
    [String.raw`\eg \citep{key}`, "e.g. [key]"],
    ["$2 = x $ and $10^{3}$5", "⟦2 = x⟧ and ⟦10^{3}⟧5"],
    ["$a*b$ and $c*d$", "⟦a*b⟧ and ⟦c*d⟧"],
    [String.raw`\begin{align}x\end{align}`, String.raw`⟦⟦\begin{align}x\end{align}⟧⟧`],
    [String.raw`where \eta is large`, String.raw`where ⟦\eta⟧ is large`],
    ["**Bold**, *slanted* and _so_", "<strong Bold>, <em slanted> and <em so>"],
    ["**F**ast", "<strong F>ast"],
    ["***both***", "<strong+em both>"],
    [String.raw`\textbf{a \emph{b}} {\it c}`, "<strong a ><strong+em b> <em c>"],
    [String.raw`$\textbf{Two words}$`, "<strong Two words>"],
    [String.raw`\textbf{rate $n^{2}$}`, "<strong rate ><strong ⟦n^{2}⟧>"],
    ["`a*b*`", "<code a*b*>"],
    [String.raw`17\% of R\&D`, "17% of R&D"],
    [String.raw`Schr\"{o}dinger and Poincar\'e`, "Schrödinger and Poincaré"],
    ["{NeRF}: a---b, 3--5, ``so''", "NeRF: a—b, 3–5, “so”"],
    ["see https://example.org/a_b.", "see https://example.org/a_b→https://example.org/a_b."],
    ["[code](https://example.org)", "code→https://example.org"],
    [String.raw`\href{https://example.org}{code}`, "code→https://example.org"],
  ])("%s is understood", (source, expected) => {
    expect(sketch(source)).toBe(expected);
  });

  test.each([
    "from $5 to $10 a run",
    "costs $100m in all, or about 3$ for each of them",
    "$5 for n=1 and $10",
    "$5 for top_k or $ 9",
    "a lone $ sign",
    "A* search and Q* values",
    "2*3*4 and snake_case_name",
    "the set {0, 1}",
    "at <anonymized> with --flag",
    "[x](javascript:alert(1))",
    String.raw`\textbf{never closed`,
    String.raw`\constructor{x}`,
  ])("%s stays as it was written", (source) => {
    expect(sketch(source)).toBe(source);
  });

  test("a link that is not to a web page is no link", () => {
    expect(sketch(String.raw`\href{javascript:alert(1)}{x} \url{data:y}`)).toBe("x data:y");
  });

  const fragments = String.raw`$ $$ \( \) \[ \] { } * ** _ \textbf{ \emph{ \% \'e -- a word 5 é 论 https://a.b`;
  const texts = fc
    .array(fc.constantFrom(...fragments.split(" "), " ", "`", "\\"), { maxLength: 40 })
    .map((parts) => parts.join(""));

  test("any text gives pieces in order, which lose none of its words", () => {
    fc.assert(
      fc.property(texts, (source) => {
        const pieces = parsePieces(source);
        const bounds = pieces.flatMap(({ start, end }) => [start, end]);
        expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
        const kept = pieces.map(({ text }) => text).join("");
        expect(kept.match(/word|论/g)).toEqual(source.match(/word|论/g));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("nesting far deeper than any abstract's is shown as text", () => {
    const source = `${"\\emph{".repeat(5000)}core${"}".repeat(5000)}`;
    expect(plainText(source)).toContain("core");
  });
});

test("plain text spells a formula as nearly as it can", () => {
  const title = String.raw`**On** $\mu$P, $\Omega(\sqrt{n})$ and $\mathcalO(\log T)$`;
  expect(plainText(title)).toBe("On μP, Ω(√n) and O(log T)");
});

describe("a paper without a title", () => {
  test("is named by its opening words, with no formula cut in two", () => {
    const opening = `${"word ".repeat(17)}$a + b + c + d$`;
    expect(openingWords(`${opening} and then much more.`)).toBe(`${opening}…`);
  });

  test("in Chinese is cut short too", () => {
    expect(openingWords("论".repeat(500)).length).toBeLessThan(120);
  });
});
