// @vitest-environment jsdom

import { expect, test } from "vitest";
import { describeRange, locateQuotes } from "../../../../extension/src/shared/anchor";
import { plainText } from "../../../../extension/src/shared/anchor/page-text";

function show(html: string) {
  document.body.innerHTML = html;
  return document.body;
}

function contentsOf(selector: string) {
  const range = new Range();
  range.selectNodeContents(document.querySelector(selector) as Element);
  return range;
}

test.each([
  ["a MathJax 2 script not yet typeset", '<script type="math/tex">x^2</script>'],
  [
    "a MathJax 2 preview",
    '<span class="MathJax_Preview">x2</span><script type="math/tex">x^2</script>',
  ],
  [
    "a MathJax 2 display",
    '<span class="MathJax_Preview">x2</span><div class="MathJax_Display"><span class="MathJax">x2</span></div>' +
      '<script type="math/tex; mode=display">x^2</script>',
  ],
  ["LaTeXML", '<math alttext="x^%\n2"><msup><mi>x</mi><mn>2</mn></msup></math>'],
])("%s is read once, as TeX", (_, formula) => {
  expect(plainText(show(`so ${formula} grows`))).toBe("so $x^2$ grows");
});

test("MathML without TeX is written as TeX", () => {
  const math = `<math><mover><mi mathvariant="script">O</mi><mo>~</mo></mover>
    <mfrac><mrow><mi>log</mi><mo>&#x2061;</mo><mi>n</mi></mrow><msqrt><mi>ϵ</mi></msqrt></mfrac></math>`;
  expect(plainText(show(math))).toBe(
    "$\\tilde{\\mathcal{O}}\\frac{\\operatorname{log}n}{\\sqrt{ϵ}}$",
  );
});

test("a selection inside a formula quotes the whole formula", () => {
  const root = show('<p>so <math alttext="x+y"><mi>x</mi><mo>+</mo><mi>y</mi></math> grows</p>');
  expect(describeRange(root, contentsOf("mo"))).toEqual({
    exact: "$x+y$",
    prefix: "so ",
    suffix: " grows",
  });
});

test("a selection is cut to the scope, and is nothing outside it", () => {
  const paragraph = show("<h1>Title</h1><p>Inside words</p>").querySelector("p") as Element;
  expect(describeRange(paragraph, contentsOf("body"))?.exact).toBe("Inside words");
  expect(describeRange(paragraph, contentsOf("h1"))).toBeNull();
});

test("a quote is painted where it was made, when the abstract and the body both have its words", () => {
  const sentence =
    "the walker carries a small ball of known gradients along the whole of the path downhill";
  const body = show(`<p id="abstract">In short, <b>${sentence}</b>. That is all there is to it.</p>
    <p>As the figure on the next page shows, <i>${sentence}</i>, and rests at the bottom of the valley.</p>`);
  const abstract = body.querySelector("#abstract") as Element;
  const quotes = [describeRange(abstract, contentsOf("b")), describeRange(body, contentsOf("i"))];
  const ranges = locateQuotes(
    abstract,
    quotes.flatMap((quote) => quote ?? []),
    body,
  );
  expect(ranges.map((range) => range?.startContainer.parentElement?.localName)).toEqual(["b", "i"]);
});

test("a word that opens its paragraph is found after both neighbours are replaced", () => {
  const ours = "<p><b>Moss</b> covers a stone in nine wet winters, and moss needs shade.</p>";
  const body = show(`<p>Walkers on a moor at night do not see the valley.</p>${ours}`);
  const quote = describeRange(body, contentsOf("b"));
  show(`<p>Tea is stirred.</p>${ours}<p>Moss is green.</p>`);
  const [range] = locateQuotes(document.body, quote ? [quote] : []);
  expect(range?.startContainer.parentElement?.localName).toBe("b");
});
