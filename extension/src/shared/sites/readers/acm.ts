// https://dl.acm.org/doi/10.1145/3511019

import type { Site } from "../site";

export const acm: Site = {
  host: /^dl\.acm\.org$/,
  paper: { title: "h1.citation__title", authors: ".loa__author-name" },
};
