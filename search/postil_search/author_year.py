"""Citations by author and year, such as "(Okafor et al., 2024)" or "Li & Wang 2023a"."""

import re
from dataclasses import dataclass

from postil_search import fields
from postil_search.conditions import EVERYTHING, Condition, all_of
from postil_search.documents import IndexedText, squeeze
from postil_search.index_view import IndexView
from postil_search.request import Request, exactly
from postil_search.text import STOP_WORDS, TextToken

# On the normalised words, with a comma wherever the text has a comma or an ampersand between two.
_FORM = re.compile(
    r"""(?: (?:see|also|cf|e\ g|i\ e) ,?\ )*
        (?P<names>[^\d]+?)
        (?P<others>,?\ (?:et\ al|etal|and\ (?:others|colleagues)))?
        (?: ,?\ ? (?P<year>(?:19|20)\d\d)[a-z]?
            (?: ,?\ (?:pp?|pages?|sec|section|ch|chapter|fig|table|thm|theorem) [\d ,]+ )? )?""",
    re.VERBOSE,
)
_BETWEEN_NAMES = re.compile(r",? and |, ")
_SUFFIX = re.compile(r" (?:jr|sr|ii|iii)$")
_MOST_WORDS = 16
_MOST_WORDS_A_NAME = 4
_MOST_PAPERS = 50


@dataclass(frozen=True)
class Fits:
    entries: list[IndexedText]  # best first
    is_complete: bool  # whether no other paper can fit


@dataclass(frozen=True)
class AuthorYear:
    surnames: list[list[str]]
    has_others: bool
    year: int | None
    # The names and the year, without "et al." and the like.
    tokens: list[TextToken]

    def find(self, view: IndexView, scope: Condition = EVERYTHING) -> Fits:
        last_words = [surname[-1] for surname in self.surnames]
        dated = fields.in_years(self.year, self.year) if self.year else EVERYTHING
        condition = all_of([scope, dated, fields.with_names(last_words)])
        # Meilisearch ranks by the word's position, so first authors come first.
        first = last_words[0]
        words = exactly([first] if first not in STOP_WORDS and first.isascii() else [])
        (reply,) = view.candidates([Request(words, _MOST_PAPERS, condition, fields.AUTHORS)])
        is_complete = not reply.is_partial or bool(
            words and reply.entries and first not in reply.entries[-1].authors[0].split()
        )
        fitting = {entry.id: entry for entry in reply.entries if self._fits(entry)}.values()
        return Fits(sorted(fitting, key=self._order), is_complete)

    def _fits(self, entry: IndexedText) -> bool:
        has_enough = len(entry.authors) >= len(self.surnames) + self.has_others
        return has_enough and all(map(_has_surname, entry.authors, self.surnames))

    def _order(self, entry: IndexedText) -> tuple[bool, int]:
        """Styles write "et al." from three authors, and name all of fewer."""
        count = len(entry.authors)
        is_in_style = count > 2 if self.has_others else count == len(self.surnames)
        return not is_in_style, -entry.citations


def parse_author_year(text: str, tokens: list[TextToken]) -> AuthorYear | None:
    if not 0 < len(tokens) <= _MOST_WORDS:
        return None
    plain, end = "", tokens[0].start
    for token in tokens:
        plain += (", " if re.search("[,&]", text[end : token.start]) else " ") + token.word
        end = token.end
    found = _FORM.fullmatch(plain[1:])
    if not found or not (found["year"] or found["others"]):
        return None
    names = (_without_initials(name) for name in _BETWEEN_NAMES.split(found["names"]))
    surnames = list(filter(None, names))
    if not surnames or max(map(len, surnames)) > _MOST_WORDS_A_NAME:
        return None
    wanted = {word for surname in surnames for word in surname} | {found["year"]}
    kept = [
        token._replace(word=part)
        for token in tokens
        for part in re.findall(r"\d+|\D+", token.word)
        if part in wanted
    ]
    year = int(found["year"]) if found["year"] else None
    return AuthorYear(surnames, bool(found["others"]), year, kept)


def _without_initials(name: str) -> list[str]:
    return [word for word in name.strip(",").split() if len(word) > 1 or not word.isascii()]


def _has_surname(author: str, surname: list[str]) -> bool:
    wanted = "".join(surname)
    return any(
        squeeze(" ".join(words[start:])) == wanted
        for name in (author, _SUFFIX.sub("", author))
        for words in [_without_initials(name)]
        for start in range(len(words))
    )
