// https://aclanthology.org/2021.naacl-main.208/
// https://aclanthology.org/events/naacl-2021/

import type { Site } from "../site";

export const acl: Site = {
  host: /^aclanthology\.org$/,
  paper: { abstract: ".acl-abstract" },
  lists: [
    {
      title: "strong > a.align-middle",
      row: "p, div",
      partner: ({ nextElementSibling: next }) =>
        next?.matches(".abstract-collapse") ? next : null,
      authors: "a[href*='/people/']",
      abstract: ".card-body",
    },
  ],
};
