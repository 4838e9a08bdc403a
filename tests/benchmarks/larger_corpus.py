"""Makes a large corpus from a real one, with a vocabulary that grows as real text's does.

Each further copy of the real papers has its own substitution of words. The commonest words stay.
Every other word changes places with one that is about as common, so the copies are different
papers with real lengths and word frequencies. Some of the rarest become new words, as many as
Heaps' law asks for, with the exponent that the real papers show. Names are treated alike.
"""

import itertools
import math
import random
import re
from collections import Counter

_WORD = re.compile(r"(?<![\\\w])([A-Za-z]+)")  # which leaves LaTeX's commands alone
_KEPT_WORDS = 200
_BAND = 32  # words of about the same rank, which change places


class Substitutions:
    def __init__(self, texts, kept, seed):
        self._random = random.Random(seed)
        self._kept = kept
        counts, half = Counter(), 0
        for number, text in enumerate(texts, 1):
            counts.update(set(_WORD.findall(text.lower())))
            if number == len(texts) // 2:
                half = len(counts)
        self.exponent = math.log2(len(counts) / half)
        self._ranked = sorted(counts, key=lambda word: (-counts[word], word))
        self._seen_once = [word for word in self._ranked if counts[word] == 1]
        self._used = set(counts)

    def for_copy(self, copy):
        """A function that rewrites a text. The real papers are copy 1."""
        swaps = {}
        for start in range(self._kept, len(self._ranked), _BAND):
            band = self._ranked[start : start + _BAND]
            self._random.shuffle(band)
            swaps.update(zip(band, band[1:] + band[:1], strict=True))
        wanted = round(len(self._ranked) * copy**self.exponent) - len(self._used)
        for word in self._random.sample(self._seen_once, min(wanted, len(self._seen_once))):
            swaps[word] = self._new_word()
        known = {}

        def swapped(word):
            other = swaps.get(word.lower(), word)
            if word[0].isupper() and other is not word:
                other = other.upper() if word.isupper() else other.capitalize()
            known[word] = other
            return other

        def rewrite(text):
            parts = _WORD.split(text or "")
            parts[1::2] = [known.get(word) or swapped(word) for word in parts[1::2]]
            return "".join(parts)

        return rewrite

    def _new_word(self):
        """The start of one real word and the end of another, so that it lies near real words."""
        while True:
            first, second = self._random.choices(self._ranked, k=2)
            word = first[: len(first) // 2 + 1] + second[len(second) // 2 :]
            if word not in self._used:
                self._used.add(word)
                return word


def enlarged(papers, size, seed):
    """The papers, which must be in random order, and then made-up ones up to the size."""
    texts = [f"{paper['title']} {paper['abstract'] or ''}" for paper in papers]
    words = Substitutions(texts, _KEPT_WORDS, seed)
    names = Substitutions([" ".join(paper["authors"]) for paper in papers], 0, seed)

    def copies():
        yield from papers
        for copy in itertools.count(2):
            reword, rename = words.for_copy(copy), names.for_copy(copy)
            for number, paper in enumerate(papers):
                yield {
                    "title": reword(paper["title"]),
                    "authors": [rename(name) for name in paper["authors"]],
                    "abstract": reword(paper["abstract"]),
                    "venue": paper["venue"],
                    "year": paper["year"],
                    "url": f"https://example.org/papers/{copy}-{number}",
                }

    return itertools.islice(copies(), size)
