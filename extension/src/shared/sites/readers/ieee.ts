// https://ieeexplore.ieee.org/document/10098201

import type { Site } from "../site";

export const ieee: Site = {
  host: /^ieeexplore\.ieee\.org$/,
  paperPath: /\/document\/\d/,
  paper: {
    title: ({ title }) => title.replace(/ \| IEEE.*/, ""),
    authors: "meta[name=parsely-author]",
  },
};
