// @vitest-environment jsdom

import { h, render } from "preact";
import { describe, expect, test, vi } from "vitest";
import { Markdown } from "../../../../../extension/src/shared/ui/text/Markdown";
import { RichText } from "../../../../../extension/src/shared/ui/text/RichText";

async function shown(text: string, mentions?: string[]) {
  const root = document.createElement("div");
  render(h(Markdown, { text, mentions }), root);
  await vi.waitFor(() => expect(root.querySelector(".markdown-source")).toBeNull(), 30_000);
  return root;
}

const textsOf = (root: Element, selector: string) =>
  Array.from(root.querySelectorAll(selector), (element) => element.textContent);

describe("a note", () => {
  test("shows lists, emphasis, code and tables", async () => {
    const root = await shown("3. **a**\n4. `$b$`\n\n| c |\n| - |\n| d |");
    expect(textsOf(root, "ol[start='3'] > li > *, td")).toEqual(["a", "$b$", "d"]);
    expect(root.querySelector(".formula")).toBeNull();
  });

  test("finds formulas in all four delimiters, before Markdown can spoil them", async () => {
    const root = await shown(String.raw`$a_1*b_1*c$ \(d\) $$e$$ \[f\]`);
    expect(root.querySelectorAll(".formula")).toHaveLength(4);
    expect(root.querySelectorAll(".formula-display")).toHaveLength(2);
    expect(root.querySelector("em")).toBeNull();
  });

  test("keeps a displayed formula whole when its lines look like Markdown", async () => {
    const root = await shown("So:\n$$\na\n=\n- b\n$$\nafter");
    expect(root.querySelectorAll(".formula-display")).toHaveLength(1);
    expect(root.querySelector("li, .markdown-heading")).toBeNull();
    expect(textsOf(root, "p")).toEqual(["So:", "after"]);
  });

  test("keeps HTML and script links as text, and loads no image", async () => {
    const html = `<img src=x onerror=alert(1)><script>alert(1)</script>`;
    const root = await shown(`${html} [a](javascript:alert(1)) [b](/settings) ![c](https://a.b/c)`);
    expect(root.textContent).toContain(html);
    expect(root.querySelector("img, script")).toBeNull();
    expect(Array.from(root.querySelectorAll("a"), ({ href }) => href)).toEqual(["https://a.b/c"]);
  });

  test("marks the members that it mentions", async () => {
    expect(textsOf(await shown("@ada, @eve and `@ada`", ["ada"]), ".mention")).toEqual(["@ada"]);
  });
});

test("search marks land on the matched words of a title with markup", () => {
  const text = String.raw`**Fast** layer \emph{pruning} in $O(n)$`;
  const marks = ["Fast", "prun", "n)"].map((word) => {
    const start = text.indexOf(word);
    return [start, start + word.length] as const;
  });
  const root = document.createElement("div");
  render(h(RichText, { text, marks }), root);
  expect(textsOf(root, "mark")).toEqual(["Fast", "prun", "$O(n)$"]);
});

// Last, since the typesetter stays loaded.
test("shows what follows a per cent sign in a formula", async () => {
  const root = await shown(String.raw`$12% \pm 3$ and $1\%$`);
  await vi.waitFor(() => expect(root.querySelectorAll("math")).toHaveLength(2), 30_000);
  expect(textsOf(root, "semantics > :first-child")).toEqual(["12%±3", "1%"]);
});
