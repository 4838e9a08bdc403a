"""Finds a quote in a PDF, so that a highlight from another version can be written into it."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache
from itertools import accumulate, groupby

import pypdfium2 as pdfium
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from postil.files.pdf.letters import Box, letters_of, line_boxes

# In letters. A shorter quote is taken only with its context, and only letter for letter.
_DISTINCTIVE = 30
_LEAST_CONTEXT = 8
_LEAST_SIMILARITY = 92
# The most that may stand between the parts of a quote: a running head, a footnote, a caption.
_LONGEST_INTERRUPTION = 1500
_LEAST_PART = 12
_TEX_COMMAND = re.compile(r"\\[a-zA-Z]+")


@cache
def _folded_letter(letter: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", letter).casefold()))


def _folded(text: str) -> str:
    """Letters and digits alone, so that hyphens, ligatures and spacing make no difference."""
    return "".join(map(_folded_letter, _TEX_COMMAND.sub("", text)))


class QuoteFinder:
    def __init__(self, document: pdfium.PdfDocument) -> None:
        self._document = document
        pages = [self._page_text(index) for index in range(len(document))]
        self._text = "".join(pages)
        self._starts = [0, *accumulate(map(len, pages))]

    def _page_text(self, index: int) -> str:
        try:
            page = self._document[index]
        except pdfium.PdfiumError:
            return ""
        text = "".join(_folded_letter(one.text) for one in letters_of(page, with_boxes=False))
        page.close()
        return text

    def find(self, quote: dict[str, str]) -> list[tuple[int, Box]]:
        """A page's number and a box for each line. None at all, rather than a doubtful place."""
        exact, prefix, suffix = (_folded(quote[part]) for part in ("exact", "prefix", "suffix"))
        if not exact:
            return []
        spans = self._whole(exact, prefix, suffix)
        if not spans and len(exact) >= _DISTINCTIVE:
            spans = self._interrupted(exact) or self._similar(exact)
        return [box for span in spans for box in self._boxes(span)]

    def _whole(self, exact: str, prefix: str, suffix: str) -> list[range]:
        def shared_context(start: int) -> int:
            before = self._text[max(start - len(prefix), 0) : start]
            after = self._text[start + len(exact) :][: len(suffix)]
            return _shared_start(before[::-1], prefix[::-1]) + _shared_start(after, suffix)

        starts = [found.start() for found in re.finditer(re.escape(exact), self._text)]
        if not starts:
            return []
        start = max(starts, key=shared_context)
        if len(exact) < _DISTINCTIVE:
            needed = min(len(prefix + suffix), max(_DISTINCTIVE - len(exact), _LEAST_CONTEXT))
            if shared_context(start) < needed or (not needed and len(starts) > 1):
                return []
        return [range(start, start + len(exact))]

    def _interrupted(self, exact: str) -> list[range]:
        """In two parts, around the end of a page."""
        for found in re.finditer(re.escape(exact[:_LEAST_PART]), self._text):
            start = found.start()
            shared = _shared_start(self._text[start : start + len(exact)], exact)
            # What interrupts may happen to begin as the rest of the quote does.
            for length in range(min(shared, len(exact) - _LEAST_PART), max(shared - 4, 0), -1):
                end, rest = start + length, exact[length:]
                resumed = self._text.find(rest, end, end + _LONGEST_INTERRUPTION + len(rest))
                if resumed >= 0 and self._page_at(resumed) > self._page_at(end - 1):
                    return [range(start, end), range(resumed, resumed + len(rest))]
        return []

    def _similar(self, exact: str) -> list[range]:
        if len(self._text) < len(exact):
            return []
        found = fuzz.partial_ratio_alignment(exact, self._text, score_cutoff=_LEAST_SIMILARITY)
        if found is None:
            return []
        # The window is as long as the quote, so its edges may hold letters that are not quoted.
        window = self._text[found.dest_start : found.dest_end]
        same = [run for run in Levenshtein.opcodes(exact, window) if run.tag == "equal"]
        return [range(found.dest_start + same[0].dest_start, found.dest_start + same[-1].dest_end)]

    def _page_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _boxes(self, span: range) -> list[tuple[int, Box]]:
        boxes = []
        for index, offsets in groupby(span, self._page_at):
            page = self._document[index]
            letters = letters_of(page)
            page.close()
            at = [n for n, letter in enumerate(letters) for _ in _folded_letter(letter.text)]
            marked = [at[offset - self._starts[index]] for offset in offsets]
            boxes += [(index + 1, box) for box in line_boxes(letters[marked[0] : marked[-1] + 1])]
        return boxes


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
