// https://huggingface.co/papers/2501.11120
// https://huggingface.co/papers/trending

import { afterAbstractHeading } from "../fields";
import type { Site } from "../site";

export const huggingFace: Site = {
  host: /^huggingface\.co$/,
  paper: {
    title: "main h1",
    authors: "main .author",
    // A generated summary may come first, in a box of its own.
    abstract: (document) => {
      const section = afterAbstractHeading(document);
      return section?.querySelector(":scope > p") ?? section;
    },
  },
  lists: [{ title: "article h3 a[href^='/papers/']", row: "article" }],
};
