"""A page's printed lines, each with its place.

They come in the order in which they were typeset, which runs down one column and then the next.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from ctypes import c_double, c_void_p, cast, create_string_buffer
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from postil.files.pdf.text import tidy

# Well over what dense pages have. They bound the work on a hostile file, and what that can store.
PAGE_CHARACTERS, FILE_CHARACTERS = 50_000, 20_000_000

# PDFium puts one of two codes in place of a hyphen that ends a line, and leaves the break out.
_PIECE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
# TeX's older fonts draw an accent as a character of its own, which may come words after its letter.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_LONGEST_LINE, _LONGEST_STAMP = 400, 800  # characters
_SPACE = 0.15  # The narrowest, as a share of the type size. Other distances are such shares too.


@dataclass(slots=True)
class Line:
    """Lengths are in points, from the page's lower left corner."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    is_upright: bool = True
    characters: range = range(0)  # in its PageText

    def is_above(self, other: "Line") -> bool:
        """Whether the other is further down the same column."""
        overlaps = (
            other.left < self.right + 4 * self.size and self.left < other.right + 4 * self.size
        )
        return self.page == other.page and other.baseline < self.baseline and overlaps


class PageText:
    def __init__(self, page: pdfium.PdfPage, number: int) -> None:
        self._number = number
        self._rotation = math.radians(page.get_rotation())
        self._page = page.get_textpage()
        most = min(PAGE_CHARACTERS, FILE_CHARACTERS // len(page.pdf))
        handle, count = self._page.raw, min(self._page.count_chars(), most)
        codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(count))
        # One item for each of PDFium's characters, so that an index in this is an index in that.
        self._codes = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)

    def lines(self) -> list[Line]:
        """PDFium also breaks at superscripts and subscripts, so its pieces are put together."""
        lines: list[Line] = []
        for piece in _PIECE.finditer(self._codes):
            line = self._line(range(piece.start(), piece.start() + len(piece[0].rstrip())))
            if lines and _continues(lines[-1], line):
                _extend(lines[-1], line)
            else:
                lines.append(line)
        for line in lines:
            if _ACCENT.search(line.text) and line.is_upright:
                line.text = self._with_accents(line.characters, line.text)
            line.text = _clean(line.text)
        return [line for line in lines if line.text]

    def cells(self, line: Line) -> list[str]:
        """The line, cut at wide gaps and at superscripts, which are left out."""
        cells, edge = [""], line.left
        for index, character in self._letters(line.characters):
            if character.isspace():
                cells[-1] += " "
                continue
            left, right = self._extent(index)
            is_raised = self._origin(index)[1] > line.baseline + 0.2 * line.size
            if is_raised or left - edge > 0.8 * line.size:
                cells.append("")
            cells[-1] += "" if is_raised else character
            edge = right
        return list(filter(None, map(_clean, cells)))

    def font(self, line: Line) -> bytes:
        """The name of the one in which it starts."""
        name = create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._page.raw, line.characters[0], name, len(name), None)
        return name.value

    def without_figures(self, lines: list[Line]) -> list[Line]:
        """A figure is a drawing within the page's own. So is a whole page that was stamped."""
        page = self._page.page.raw
        count = raw.FPDFPage_CountObjects(page)
        own = {_address(raw.FPDFPage_GetObject(page, index)) for index in range(count)}
        kept = [
            line
            for line in lines
            if _address(raw.FPDFText_GetTextObject(self._page.raw, line.characters[-1])) in own
        ]
        is_stamp = sum(len(line.text) for line in kept) < min(
            _LONGEST_STAMP, sum(len(line.text) for line in lines) / 2
        )
        return lines if is_stamp else kept

    def _line(self, span: range) -> Line:
        samples = span[:: max(1, len(span) // 5)]
        printed = [index for index in samples if not self._codes[index].isspace()]
        styles = sorted((*self._style(index), index) for index in printed)
        size, is_upright, typical = styles[len(styles) // 2]
        text = self._codes[span.start : span.stop]
        left, right = self._origin(span[0])[0], self._extent(span[-1])[1]
        baseline = self._origin(typical)[1]
        return Line(text, self._number, left, right, baseline, size, is_upright, span)

    def _style(self, index: int) -> tuple[float, bool]:
        """Its size as printed, and whether it is upright."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page.raw, index, matrix)
        size = raw.FPDFText_GetFontSize(self._page.raw, index) * math.hypot(matrix.c, matrix.d)
        return abs(size), math.cos(math.atan2(matrix.b, matrix.a) - self._rotation) > 0.99

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self._page.raw, index, x, y)
        return self._as_shown(x.value, y.value)

    def _extent(self, index: int) -> tuple[float, float]:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page.raw, index, box)
        one, other = self._as_shown(box.left, box.top)[0], self._as_shown(box.right, box.bottom)[0]
        return min(one, other), max(one, other)

    def _as_shown(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = math.cos(self._rotation), math.sin(self._rotation)
        return x * cos + y * sin, y * cos - x * sin

    def _with_accents(self, span: range, otherwise: str) -> str:
        if len(span) > _LONGEST_LINE:
            return otherwise
        return "".join(character for _, character in self._letters(span))

    def _letters(self, span: range) -> Iterator[tuple[int, str]]:
        """Each accent goes on the letter under it. Spaces that PDFium put around it are dropped."""
        span, codes = span[:_LONGEST_LINE], self._codes
        extents = {index: self._extent(index) for index in span if not codes[index].isspace()}
        letters = {index: codes[index] for index in extents}
        centres = {index: sum(extent) / 2 for index, extent in extents.items()}
        bases = [
            index for index in extents if codes[index].isalpha() and codes[index] not in _ACCENTS
        ]
        for index in extents:
            if codes[index] in _ACCENTS and bases:
                base = min(bases, key=lambda other: abs(centres[other] - centres[index]))
                if extents[base][0] <= centres[index] <= extents[base][1]:
                    letters[base] = letters[base].replace("ı", "i") + _ACCENTS[letters.pop(index)]
        previous = None
        for index, letter in letters.items():
            if previous is not None and (between := codes[previous + 1 : index]):
                gap = extents[index][0] - extents[previous][1]
                if between == " " or gap > _SPACE * self._style(index)[0]:
                    yield index, " "
            yield index, letter
            previous = index


def _address(handle: Any) -> int | None:
    return cast(handle, c_void_p).value


def _continues(line: Line, piece: Line) -> bool:
    size = max(line.size, piece.size)
    is_level = abs(line.baseline - piece.baseline) < 0.6 * size
    is_next = -2 * size < piece.left - line.right < 1.5 * size and piece.left >= line.left
    return line.is_upright and piece.is_upright and is_level and is_next


def _extend(line: Line, piece: Line) -> None:
    if piece.size > line.size and len(piece.text) > len(line.text):
        line.baseline, line.size = piece.baseline, piece.size
    line.text += " " * (piece.left - line.right > _SPACE * line.size) + piece.text
    line.right = max(line.right, piece.right)
    line.characters = range(line.characters.start, piece.characters.stop)


def _clean(text: str) -> str:
    # PDFium may give a mathematical letter as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = tidy(re.sub("\xad$", "-", text)).replace("\xad", "")
    return unicodedata.normalize("NFC", " ".join(text.split()))
