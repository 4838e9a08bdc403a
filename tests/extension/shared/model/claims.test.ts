import { expect, test } from "vitest";
import { provisionalPaper } from "../../../../extension/src/shared/model/claims";

test("a paper that the server has yet to see shows given names first", () => {
  const authors = ["Quill, Ada", "Tomás Wren", "Martin King, Jr."];
  const unknown = { abstract: null, venue: null, year: null, url: null, pdf_url: null };
  const paper = provisionalPaper("p", { title: "Lanterns", authors, links: [], ...unknown });
  expect(paper.authors).toEqual(["Ada Quill", "Tomás Wren", "Martin King, Jr."]);
});
