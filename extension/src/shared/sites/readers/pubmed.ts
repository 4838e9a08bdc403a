// https://pubmed.ncbi.nlm.nih.gov/32687126/

import type { CitationReader, Site } from "../site";

export const pubMed: Site = {
  host: /^pubmed\.ncbi\.nlm\.nih\.gov$/,
  paper: {
    authors: ".inline-authors .full-name",
    abstract: ".abstract-content",
    details: { pubMed: ".cit" },
  },
};

/** No tag has the pages. The line under the journal's name reads "2020 Jul;27(3):242-247." */
export const pubMedCitation: CitationReader = ({ pubMed: line }) =>
  line ? { csl: { page: line.match(/:([\w-]+)/)?.[1] } } : null;
