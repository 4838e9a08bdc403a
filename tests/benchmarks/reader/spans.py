"""Carries spans between a record's abstract and its PDF.

PDFium says where each letter is printed, so the judge shares no code with the reader.
"""

import json
import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

import pypdfium2

from tests.benchmarks.anchoring.passages import is_formula, words_and_formulas

PAGES = 2
SHORTEST_RUN = 12  # letters that agree, so that it is no accident
LONGEST_FORMULA = 80  # printed letters
SPANS_EACH = 100


class Letter(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    y: float

    def is_under(self, rects):
        x = (self.left + self.right) / 2
        for rect in rects:
            x1, y1, x2, y2 = rect["box"]
            if y1 <= self.y <= y2 and x1 <= x <= x2 and rect["page"] == self.page:
                return True
        return False


def _plain(text):
    return re.sub(r"[^a-z\d]", "", unicodedata.normalize("NFKD", text).lower())


def _printed_letters(path):
    pdf = pypdfium2.PdfDocument(path)
    for number in range(min(PAGES, len(pdf))):
        text = pdf[number].get_textpage()
        for at in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(at)
            for letter in _plain(chr(pypdfium2.raw.FPDFText_GetUnicode(text, at))):
                yield Letter(letter, number + 1, left, right, (bottom + top) / 2)


class Paper:
    """`printed` has, for each word of the abstract that the PDF has too, its range of `letters`."""

    def __init__(self, folder, record):
        self.path = folder / record["sample"]
        self.segments = words_and_formulas(record["abstract"])
        self.letters = list(_printed_letters(self.path))
        self.words = {
            at: _plain(re.sub(r"\\[a-zA-Z]+", "", segment))
            for at, segment in enumerate(self.segments)
            if not is_formula(segment) and _plain(segment)
        }
        ours, theirs = "".join(self.words.values()), "".join(one.text for one in self.letters)
        runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        self.printed, start = {}, 0
        for at, word in self.words.items():
            for a, b, size in runs:
                if word and size >= SHORTEST_RUN and a <= start <= a + size - len(word):
                    self.printed[at] = range(b + start - a, b + start - a + len(word))
            start += len(word)

    def has(self, first, last):
        """Whether the PDF has the same words in a row, but for formulas and page breaks."""
        inside = [at for at in range(first, last + 1) if at in self.words]
        if not all(at in self.printed for at in (first, last, *inside)):
            return False
        for one, other in pairwise(inside):
            end, start = self.printed[one].stop, self.printed[other].start
            has_formula = any(map(is_formula, self.segments[one:other]))
            turns_page = self.letters[end - 1].page != self.letters[start].page
            if start - end > LONGEST_FORMULA * has_formula and not turns_page:
                return False
        return True

    def drag(self, first, last):
        start, end = self.letters[self.printed[first][0]], self.letters[self.printed[last][-1]]
        return [start.page, start.left + 0.5, start.y], [end.page, end.right - 0.5, end.y]

    def outcome(self, span, rects):
        """Right if each word is painted, and nothing else but one letter at either end."""
        if not rects:
            return "lost"
        first, last = span
        words = [self.printed[at] for at in range(first, last + 1) if at in self.printed]
        outside = self.letters[: max(0, words[0].start - 1)] + self.letters[words[-1].stop + 1 :]
        is_whole = all(self.letters[word[len(word) // 2]].is_under(rects) for word in words)
        strays = any(rect["page"] > PAGES for rect in rects) or any(
            letter.is_under(rects) for letter in outside
        )
        return "right" if is_whole and not strays else "wrong"


def _call(page, name, argument):
    script = f"async (json) => JSON.stringify(await judge.{name}(JSON.parse(json)))"
    return json.loads(page.evaluate(script, json.dumps(argument)))


def carry_spans(bench, address, folder, records):
    """Tallies: into the PDF, into the abstract, and another abstract's spans into the PDF."""
    papers = [Paper(folder, record) for record in records]
    texts = [paper.segments for paper in papers]
    drawn = [[bench.span(text) for _ in range(SPANS_EACH)] for text in texts]
    spans = [[one for one in drawn[at] if paper.has(*one)] for at, paper in enumerate(papers)]
    abstracts = bench.page("KaTeX", texts)
    quotes = _call(abstracts, "describe", spans)
    into_pdf, foreign, selected = Counter(), Counter(), []
    page = bench.browser.new_page(viewport={"width": 1100, "height": 2900})
    for at, paper in enumerate(papers):
        page.goto(f"{address}/judge.html?file=pdfs/{paper.path.name}")
        # A press on a link follows it, so a person starts a drag just beside one.
        page.add_style_tag(content=".annotationLayer { display: none }")
        for number in range(1, paper.letters[-1].page + 1):
            page.wait_for_selector(f"[data-page-number='{number}'] [data-item]", state="attached")
        painted = _call(page, "paint", quotes[at])
        for span, quote, rects in zip(spans[at], quotes[at], painted, strict=True):
            into_pdf[outcome := paper.outcome(span, rects)] += 1
            if bench.verbose and outcome != "right":
                print(outcome, "in", paper.path.name, quote, rects)
        for rects in _call(page, "paint", quotes[at - 1]):
            foreign["wrong" if rects else "right"] += 1
        selected.append(_call(page, "select", [paper.drag(*span) for span in spans[at]]))
    page.close()
    into_abstract = bench.judge(abstracts, texts, selected, spans)
    abstracts.close()
    return into_pdf, into_abstract, foreign
