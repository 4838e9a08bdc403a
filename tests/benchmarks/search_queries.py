"""Fresh queries of each kind, made from a corpus with a seed.

A search is kept only if just one paper fits the recipe that made it: nobody could be expected to
rank first one of several. None of Postil's own text handling is used to decide that.
"""

import random
import re
import string
import textwrap
import unicodedata
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict

import numpy as np
from pylatexenc.latex2text import LatexNodes2Text
from rapidfuzz import fuzz

SEARCH_KINDS = ("title_typos", "title_prefix", "author_words", "half_remembered", "author_year")
LOOKUP_KINDS = ("passage", "citation")
_SMALL_WORDS = re.compile("the|and|for|with|via|from|are|that|this|our|its|these|which")

_STYLES = (
    "{surnames_first} ({year}). {title}. In Proceedings of {venue} (pp. 12-34).",
    "[17] {names}. {title}. {venue}, {year}.",
    "{initial}. {surname} et al., “{title},” in Proc. {venue}, {year}, pp. 12–34.",
    '{surname}, {given}, et al. "{title}." arXiv preprint ({year}).',
    "{names}. {year}. {title}. In {venue} ’25. ACM, New York, NY, USA, 12–34.",
    "{surnames_first}: {title}. In: {venue}, pp. 12–34. Springer ({year})",
    "{surname} {initial}, et al. {title}. {venue}. {year};7(2):12-34.",
    "{surnames_first} ({year}) ‘{title}’, {venue}, 7(2), pp. 12–34.",
    "@inproceedings{{key,\n title={{{raw_title}}},\n author={{{bibtex_names}}},\n year={year}\n}}",
)
_AUTHOR_YEAR_STYLES = (
    "({names}, {year})",
    "{names} ({year})",
    "{names}, {year}",
    "{names} {year}",
    "[{names} {year}a]",
    "(see {names}, {year}, p. 7)",
)


def plain_words(text):
    letters = unicodedata.normalize("NFKD", text or "").encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", letters.lower())


def _telling(text):
    words = plain_words(re.sub(r"\$[^$]*\$|\\[a-zA-Z]+", " ", text or ""))
    return [w for w in words if len(w) > 2 and w.isalpha() and not _SMALL_WORDS.fullmatch(w)]


class Queries:
    def __init__(self, papers, seed):
        self._papers = papers
        self._random = random.Random(seed)
        self._titles, self._first_authors = [], Counter()
        self._in_heading, self._anywhere = (defaultdict(lambda: array("I")) for _ in range(2))
        for number, paper in enumerate(papers):
            self._titles.append(" ".join(plain_words(paper["title"])))
            self._first_authors[_first_author_and_year(paper)] += 1
            heading = set(plain_words(" ".join([paper["title"], *paper["authors"]])))
            for word in heading:
                self._in_heading[word].append(number)
            for word in heading.union(plain_words(paper["abstract"])):
                self._anywhere[word].append(number)
        self._titles.sort()
        self.distinct_words = len(self._anywhere)

    def present(self, count):
        for kind in SEARCH_KINDS + LOOKUP_KINDS:
            made = 0
            while made < count:
                paper = self._random.choice(self._papers)
                if paper["authors"] and (text := getattr(self, kind)(paper)):
                    made += 1
                    route = "search" if kind in SEARCH_KINDS else "lookup"
                    yield {"route": route, "kind": kind, "text": text, "title": paper["title"]}
                    if kind == "author_year":
                        same = {"text": text, "title": paper["title"]}
                        yield {"route": "lookup", "kind": "author_year_lookup", **same}

    def absent(self, papers):
        for paper in papers:
            for kind in LOOKUP_KINDS:
                if paper["authors"] and (text := getattr(self, kind)(paper)):
                    yield {"route": "lookup", "kind": f"absent_{kind}", "text": text, "title": None}

    def title_typos(self, paper):
        words = self._run(_telling(paper["title"]), self._random.randint(3, 5))
        long = [place for place, word in enumerate(words) if len(word) > 4]
        if not long or self._holders(self._in_heading, words, len(words)) != 1:
            return None
        for place in self._random.sample(long, min(len(long), self._random.randint(1, 2))):
            words[place] = self._typo(words[place])
        return " ".join(words)

    def title_prefix(self, paper):
        text = paper["title"].strip().lower()[: self._random.randint(14, 40)].rstrip()
        typed = " ".join(plain_words(text))
        count = bisect_left(self._titles, typed + "~") - bisect_left(self._titles, typed)
        return text if count == 1 else None

    def author_words(self, paper):
        title = sorted(set(_telling(paper["title"])))
        if len(title) < 2:
            return None
        words = plain_words(paper["authors"][0])[-1:] + self._random.sample(title, 2)
        if self._holders(self._in_heading, words, 3) != 1:
            return None
        return " ".join(words + [str(paper["year"])] * self._random.randint(0, 1))

    def author_year(self, paper):
        key = _first_author_and_year(paper)
        if not all(key) or self._first_authors[key] != 1:
            return None
        first, *others = (name.split()[-1] for name in paper["authors"] if name.split())
        if len(others) == 1:
            first += f" {self._random.choice(['and', '&'])} {others[0]}"
        elif others:
            first += self._random.choice([" et al.", " et al"])
        return self._random.choice(_AUTHOR_YEAR_STYLES).format(names=first, year=paper["year"])

    def half_remembered(self, paper):
        own = sorted(set(_telling(paper["abstract"])))
        others = set(_telling(self._random.choice(self._papers)["abstract"])).difference(own)
        if len(own) < 20 or not others:
            return None
        words = [*self._random.sample(own, 4), self._random.choice(sorted(others))]
        self._random.shuffle(words)
        return " ".join(words) if self._holders(self._anywhere, words, 4) == 1 else None

    def passage(self, paper):
        words = self._run(
            self._rendered(paper["abstract"] or "").split(), self._random.randint(14, 40)
        )
        # A journal's version repeats whole sentences, and then either paper would be right.
        telling = sorted(set(_telling(" ".join(words))), key=lambda word: len(self._anywhere[word]))
        known = [word for word in telling if self._anywhere[word]][:12]
        others = self._numbers(self._anywhere, known, len(known)) if known else ()
        if not words or any(self._repeats(self._papers[number], paper, words) for number in others):
            return None
        return self._as_from_a_pdf(words) if self._random.random() < 0.5 else " ".join(words)

    def citation(self, paper):
        names = [name.split() for name in paper["authors"][:8] if name.split()]
        title = self._rendered(paper["title"]).strip()
        return self._random.choice(_STYLES).format(
            names=", ".join(map(" ".join, names)),
            surnames_first=", ".join(f"{name[-1]}, {name[0][0]}." for name in names),
            bibtex_names=" and ".join(f"{name[-1]}, {' '.join(name[:-1])}" for name in names),
            surname=names[0][-1],
            given=names[0][0],
            initial=names[0][0][0],
            title=self._random.choice([title, title.capitalize()]),
            raw_title=paper["title"],
            venue=paper["venue"],
            year=paper["year"],
        )

    def _run(self, words, length):
        start = self._random.randint(0, max(0, len(words) - length))
        return words[start : start + length] if len(words) >= length else []

    def _typo(self, word):
        place, letter = (
            self._random.randrange(len(word)),
            self._random.choice(string.ascii_lowercase),
        )
        start, end = word[:place], word[place:]
        swapped = start + end[1:2] + end[0] + end[2:]
        return self._random.choice(
            [start + end[1:], start + letter + end, start + letter + end[1:], swapped]
        )

    def _rendered(self, text):
        """As a browser shows it, or as a site that merely strips the markup does."""
        if not re.search(r"[$\\]", text) or self._random.random() < 0.5:
            return re.sub(r"[$\\{}*]", "", text)
        try:
            return LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", text))
        except (IndexError, KeyError, ValueError):
            return text

    def _as_from_a_pdf(self, words):
        lines = textwrap.wrap(" ".join(words).replace("fi", "ﬁ").replace("fl", "ﬂ"), 55)
        text = lines[0]
        for line in lines[1:]:
            breaks = re.match("[a-zﬁﬂ]{7}", line) and self._random.random() < 0.5
            text += f" {line[:4]}-\n{line[4:]}" if breaks else f"\n{line}"
        return text

    @staticmethod
    def _repeats(other, paper, words):
        passage, abstract = (
            " ".join(_telling(text)) for text in (" ".join(words), other["abstract"])
        )
        return other != paper and fuzz.partial_ratio(passage, abstract) > 95

    def _holders(self, postings, words, needed):
        return len(self._numbers(postings, words, needed))

    @staticmethod
    def _numbers(postings, words, needed):
        """Of the papers that hold so many of the words."""
        held = np.bincount(np.concatenate([postings[word] for word in set(words)]))
        return np.flatnonzero(held >= min(needed, len(set(words))))


def _first_author_and_year(paper):
    return "".join(plain_words("".join(paper["authors"][:1]))[-1:]), paper["year"]


def hard_absentees(library, outsiders, count, seed):
    """Papers to hold out: half with the titles nearest to a library paper's, half at random.

    Another version of a library paper is not absent, so it is never chosen.
    """
    chosen, versions = {}, set()
    titled = {
        id(paper): (" ".join(plain_words(paper["title"])), paper) for paper in library + outsiders
    }
    inside, outside = set(map(id, library)), set(map(id, outsiders))
    for key in (lambda item: item[0], lambda item: item[0][::-1]):
        ordered = sorted(titled.values(), key=key)
        for place, (title, paper) in enumerate(ordered):
            for other_title, other in ordered[max(0, place - 2) : place + 3]:
                if paper is other or id(paper) not in outside or id(other) not in inside:
                    continue
                likeness = fuzz.ratio(title, other_title)
                if likeness > 60 and _are_versions(paper, other, likeness):
                    versions.add(id(paper))
                elif likeness > chosen.get(id(paper), (0,))[0]:
                    chosen[id(paper)] = (likeness, paper, other)
    held, unusable = {}, versions
    for _, paper, other in sorted(chosen.values(), key=lambda item: -item[0]):
        if len(held) < count // 2 and id(other) not in held and id(paper) not in unusable:
            held[id(paper)] = paper
            unusable.add(id(other))
    rest = [paper for paper in outsiders if id(paper) not in unusable]
    held.update((id(paper), paper) for paper in random.Random(seed).sample(rest, count // 2))
    return list(held.values())


def _are_versions(paper, other, title_likeness):
    ours, theirs = (
        {name.split()[-1].lower() for name in p["authors"] if name.split()} for p in (paper, other)
    )
    if not ours & theirs:
        return False
    ours, theirs = set(_telling(paper["abstract"])), set(_telling(other["abstract"]))
    return title_likeness == 100 or len(ours & theirs) > len(ours | theirs) / 2
