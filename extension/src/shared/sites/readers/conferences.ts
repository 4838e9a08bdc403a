// https://icml.cc/virtual/2025/poster/45315
// https://neurips.cc/virtual/2025/papers.html

import type { Site } from "../site";

export const conferences: Site = {
  host: /^(?:icml|neurips|nips|iclr)\.cc$/,
  paper: {
    title: "h1.event-title, h2.main-title",
    authors: ".event-organizers",
    abstract: ".abstract-text-inner, #abstractExample",
    links: "a[href*='openreview.net/forum?id=']",
  },
  lists: [{ title: "a:is([href*='/poster/'], [href*='/oral/']):not(.btn)" }],
};
