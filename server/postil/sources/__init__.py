"""Outside services: arXiv, Crossref, OpenReview and the conference sites."""
