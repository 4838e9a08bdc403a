"""What is indexed: a paper or a note, as given and as normalised."""

from collections.abc import Sequence
from dataclasses import dataclass

from postil_search.body import BREAK, Body
from postil_search.proposed import proposed_names
from postil_search.tokenizer import search_text


@dataclass(frozen=True, slots=True)
class Document:
    id: str  # of its row in the database
    # The groups that may see it, such as the catalogue or a team.
    scopes: Sequence[str]
    titles: Sequence[str] = ()
    authors: Sequence[str] = ()
    bodies: Sequence[str] = ()  # each version's abstract, or a note and its quote
    appearances: Sequence[tuple[str | None, int | None]] = ()  # venue and year
    tags: Sequence[str] = ()
    # Higher comes first when nothing else decides.
    recency: int = 0
    citations: int = 0
    # Tells apart several documents of one row, as when a paper's text differs by space.
    variant: str = ""
    # The scopes of the row's earlier documents. A listing shows only the first that a person sees.
    earlier_scopes: Sequence[str] = ()


@dataclass(slots=True)
class IndexedText:
    """The part of a document that comes back from the index to be ranked."""

    id: str
    titles: list[str]
    authors: list[str]
    body: Body
    proposed: list[str]  # the names that it puts forward
    # The words of its venues, years and tags.
    labels: str
    venues: list[str]
    years: list[int]
    recency: int
    citations: int

    @classmethod
    def of(cls, document: Document) -> "IndexedText":
        venues = list(dict.fromkeys(venue for venue, _ in document.appearances if venue))
        years = sorted({year for _, year in document.appearances if year})
        return cls(
            id=document.id,
            titles=_distinct(document.titles),
            authors=_distinct(document.authors),
            body=Body.of(BREAK.join(_distinct(document.bodies))),
            proposed=proposed_names(document.titles, document.bodies) if document.titles else [],
            labels=BREAK.join(map(search_text, [*venues, *map(str, years), *document.tags])),
            venues=venues,
            years=years,
            recency=document.recency,
            citations=document.citations,
        )

    def heading(self) -> str:
        return BREAK.join([*self.titles, *self.authors, self.labels])

    def text(self) -> str:
        """All its words, with a space at each end so that whole words can be sought."""
        return f" {self.heading()}{BREAK}{self.body.text()} "


def squeeze(words: str) -> str:
    """Without spaces, on which two spellings of one text most often disagree."""
    return words.replace(" ", "")


def _distinct(texts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(search_text, texts))))
