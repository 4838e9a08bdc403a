// https://pubmed.ncbi.nlm.nih.gov/32687126/

import type { Site } from "../site";

export const pubMed: Site = {
  host: /^pubmed\.ncbi\.nlm\.nih\.gov$/,
  paper: { authors: ".inline-authors .full-name", abstract: ".abstract-content" },
};
