// https://openreview.net/forum?id=jYmGi1175R
// https://openreview.net/group?id=ICML.cc/2025/Conference

import type { Site } from "../site";

export const openReview: Site = {
  host: /^openreview\.net$/,
  paper: {
    title: "h2.citation_title",
    authors: ".forum-authors a",
    abstract: (document) =>
      [...document.querySelectorAll(".note-content-field")]
        .find((field) => /^\s*Abstract/.test(field.textContent))
        ?.parentElement?.querySelector(".note-content-value"),
  },
  lists: [{ title: ".note h4 a[href*='forum?id=']", row: ".note", authors: ".note-authors a" }],
};
