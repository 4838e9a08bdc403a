import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitReferences } from "../../../../extension/src/web/lists/references";

const BIBTEX = "@article{moss,\n  title = {{Moss} on Stones},\n\n  author = {Ada Okafor}\n}";
const flat = (text: string) => splitReferences(text).map((one) => one.replace(/\s+/g, " "));

describe("splitting a pasted block", () => {
  it("takes titles one a line", () => {
    expect(flat("Moss on Stones\nTides in Teacups\n\nLichen Maps")).toEqual([
      "Moss on Stones",
      "Tides in Teacups",
      "Lichen Maps",
    ]);
  });

  it("takes searches typed in lower case one a line", () => {
    expect(flat("Moss on Stones\ntides teacups")).toEqual(["Moss on Stones", "tides teacups"]);
  });

  it("takes several links or ids from one line", () => {
    expect(flat("2501.00001, arXiv:2501.00002; https://example.org/a,b 10.1234/x")).toEqual([
      "2501.00001",
      "arXiv:2501.00002",
      "https://example.org/a,b",
      "10.1234/x",
    ]);
  });

  it("keeps a BibTeX entry whole, and drops macros and comments", () => {
    const text = `% from my thesis\n@string{x = "y"}\n${BIBTEX}\nTides in Teacups`;
    expect(splitReferences(text)).toEqual([BIBTEX, "Tides in Teacups"]);
  });

  it("does not let an unclosed entry swallow the next", () => {
    expect(splitReferences(`@misc{open,\n title = {Oh\n${BIBTEX}`)[1]).toBe(BIBTEX);
  });

  it("joins the wrapped lines of numbered citations", () => {
    const text = "[1] A. Okafor. Moss on\nStones. 2024.\n[2] B. Lind. Tides.\nJ. Tea, 2021.";
    expect(flat(text)).toEqual([
      "A. Okafor. Moss on Stones. 2024.",
      "B. Lind. Tides. J. Tea, 2021.",
    ]);
  });

  it("does not let a numbered citation swallow the links and titles under it", () => {
    const text = "[1] Okafor. Moss. 2024\nhttps://example.org/a\n2501.00001\nLichen Maps";
    expect(flat(text)).toEqual([
      "Okafor. Moss. 2024",
      "https://example.org/a",
      "2501.00001",
      "Lichen Maps",
    ]);
  });

  it("leaves a numbered citation the link that its own words lead to", () => {
    const text = "[1] Moss. URL\nhttps://example.org/a\n[2] Tides.\narXiv:2501.00001, 2025.";
    expect(flat(text)).toEqual([
      "Moss. URL https://example.org/a",
      "Tides. arXiv:2501.00001, 2025.",
    ]);
  });

  it("joins the wrapped lines of citations that have no numbers", () => {
    const text =
      "Okafor, A. and\nLind, B. Moss on Stones.\nIn Proc. Rocks, 2024.\nLind, B. Tides. 2021.";
    expect(flat(text)).toEqual([
      "Okafor, A. and Lind, B. Moss on Stones. In Proc. Rocks, 2024.",
      "Lind, B. Tides. 2021.",
    ]);
  });

  it("strips bullets and task boxes, and drops repeats", () => {
    expect(flat("To read:\n- [x] Moss\n* Tides\n• Moss")).toEqual(["To read:", "Moss", "Tides"]);
  });

  it("gives the same for any line ending, indent or byte-order mark, and loses no word", () => {
    const line = fc.stringMatching(/^[A-Za-z]{3,8}( [A-Za-z]{2,8}| 20[0-2][0-9]){0,5}[.,]?$/);
    const property = fc.property(fc.array(fc.oneof(line, fc.constant(""))), (lines) => {
      const clean = splitReferences(lines.join("\n"));
      expect(splitReferences(`\uFEFF${lines.map((one) => ` ${one}\t`).join("\r\n")}`)).toEqual(
        clean,
      );
      for (const one of lines) expect(clean.join("\n")).toContain(one);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});
