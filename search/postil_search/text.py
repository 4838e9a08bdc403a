"""The normaliser: text in LaTeX, Markdown, HTML or as copied from a PDF becomes plain words.

Words are lower case and free of accents. A Greek letter is a word, spelt out, and so is each
Chinese or Japanese character. Changing what comes out means raising `index.LAYOUT`, and
migrating the match keys of papers.
"""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
)
_GREEK = _GREEK_NAMES.split()
_OPERATOR_NAMES = "log ln exp min max sin cos tanh arg sup inf lim det dim infty nabla latex tex"

# Letters that Unicode does not take apart, and signs that people say aloud.
_SPELLINGS = {
    **{chr(ord("α") + place): f" {name} " for place, name in enumerate(_GREEK)},
    **dict(zip("øłđðıħȷ", "olddihj", strict=True)),
    **dict(zip("æœþ∞∇", ("ae", "oe", "th", " infty ", " nabla "), strict=True)),
}

# Commands that stand for a letter within a word.
_LETTER_COMMANDS = {"aa": "a", "dh": "d", "dj": "d"} | {
    name: name for name in ("o", "l", "i", "j", "ss", "ae", "oe")
}
# Commands that a reader sees as a word. Any other known command is only markup.
_WORD_COMMANDS = (
    {name: name for name in _GREEK + _OPERATOR_NAMES.split()}
    | {f"var{name}": name for name in _GREEK}
    | {"ell": "l"}
)
_STYLE_COMMAND = re.compile(
    r"text.*|math.*|emph|em|bf|it|rm|tt|sc|sf|cal|bm|boldsymbol|underline|mbox|operatorname"
    r"|(wide)?(tilde|hat)|bar|overline|vec|dot|ensuremath|url|href"
)

_STOP_WORDS = (
    "a an and are as at be by for from in is it its of on or our that the these this to via we "
    "which with"
)
# So common that they narrow nothing down.
STOP_WORDS = frozenset(_STOP_WORDS.split())

_BARE_STYLE = re.compile(
    r"(?<!\\)(?:text(?:bf|it|tt|sc|rm|sf|normal)|math(?:cal|bb|bf|rm|sf|frak|scr|it|tt)|mbox"
    r"|boldsymbol|operatorname|widetilde|widehat|emph(?!a[st]|ys)"
    r"|(?:underline|overline|tilde|text|bm)(?=[A-Z]))"
)
_BARE_SYMBOL = re.compile(r"(?<![A-Za-z\\])(?:sqrt|(?:ell|var(?:epsilon|phi|theta)|frac)(?![a-z]))")

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0002ffff"
_MARKUP = re.compile(
    r"""
    (?=[\\<&$*{}-])  # lets the scan skip plain text quickly
    (?:
      (?P<accent>\\(?:['"`^~=.]|[cvuHkrdb](?=[{ ]))\s?\{?\\?(?P<accented>[A-Za-z])\}?)
    | (?P<command>\\(?P<name>[A-Za-z]+)(?P<gap>\ ?))
    | (?P<tag></?(?:i|b|u|em|strong|su[bp]|p|br|span|a|scp?|tt|jats:\w+|mml:\w+)(?:\s[^<>]*)?/?>)
    | (?P<entity>&(?:[A-Za-z]{2,8}|\#[0-9]{1,6}|\#x[0-9A-Fa-f]{1,5});)
    | (?P<hyphenation>-(?<=[^\W\d_]-)[ \t]*\r?\n[ \t]*(?=[a-zﬀ-ﬆ]))
    | (?P<formula>\$[^$\\{}\n]*\$)
    | (?P<emphasis>\*+)
    | (?P<brace>[{}]+|\\-)
    )
    """,
    re.VERBOSE,
)
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+")
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_ASCII_WORDS = bytes(
    ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256)
)


class TextToken(NamedTuple):
    """A word, and the characters of the raw text that it came from."""

    word: str
    start: int
    end: int


def normalise(text: str) -> str:
    """The text's words, with one space between them."""
    return " ".join(words(text))


def words(text: str) -> list[str]:
    if _may_hold_markup(text):
        text = _MARKUP.sub(_unmark, text)
    if not text.isascii():
        text = _NON_ASCII.sub(lambda found: _fold(found[0]), text)
        if not text.isascii():
            return _WORD.findall(text.lower())
    return text.encode().translate(_ASCII_WORDS).decode().split()


def tokens(text: str) -> list[TextToken]:
    """The same words as `words` gives, each with its place. Slower, so meant for display."""
    return list(wanted_tokens(text, None).values())


def wanted_tokens(text: str, wanted: Collection[str] | None) -> dict[int, TextToken]:
    """The wanted words, or all for None, in order. Only neighbours have consecutive numbers."""
    if text.isascii() and not _may_hold_markup(text):
        return _located(text, wanted)
    pieces = list(_pieces(text))
    offsets = [0, *accumulate(len(piece) for piece, _, _ in pieces)]

    def source(position: int) -> tuple[int, int]:
        number = bisect_right(offsets, position) - 1
        piece, start, end = pieces[number]
        same = start + position - offsets[number]
        return (same, same + 1) if len(piece) == end - start else (start, end)

    found = _located("".join(piece for piece, _, _ in pieces), wanted)
    return {
        place: TextToken(word, source(start)[0], source(end - 1)[1])
        for place, (word, start, end) in found.items()
    }


def restore_commands(text: str) -> str:
    """Undo what sites do that strip LaTeX of its backslashes and braces, as in "textbfSparse"."""
    return _BARE_SYMBOL.sub(r"{\\\g<0>}", _BARE_STYLE.sub("", text))


def is_ideograph(word: str) -> bool:
    return len(word) == 1 and re.match(f"[{_IDEOGRAPHS}]", word) is not None


def _may_hold_markup(text: str) -> bool:
    return any(map(text.__contains__, "\\<&\n$*{}"))  # a tenth of the time that a pattern takes


def _located(plain: str, wanted: Collection[str] | None) -> dict[int, TextToken]:
    if wanted is None or not plain.isascii():
        every = enumerate(_WORD.finditer(plain.lower()))
        return {
            place: TextToken(it[0], *it.span())
            for place, it in every
            if wanted is None or it[0] in wanted
        }
    spaced = f" {plain.encode().translate(_ASCII_WORDS).decode()} "
    starts = []
    for word in wanted:
        sought, start = f" {word} ", -1
        while (start := spaced.find(sought, start + 1)) >= 0:
            starts.append((start, word))
    located, place, end = {}, 0, 0
    for start, word in sorted(starts):
        place += 1 if spaced[end + 1 : start + 1].isspace() else 2
        end = start + len(word)
        located[place] = TextToken(word, start, end)
    return located


def _pieces(text: str) -> Iterator[tuple[str, int, int]]:
    """Plain, folded pieces of the text, each with the span that it stands for."""
    position = 0
    for found in _MARKUP.finditer(text) if _may_hold_markup(text) else ():
        yield from _folded_pieces(text, position, found.start())
        if found.lastgroup == "formula":
            yield from _folded_pieces(text, *found.span())
        else:
            plain = _NON_ASCII.sub(lambda letter: _fold(letter[0]), _unmark(found))
            yield plain, found.start(), found.end() - len(found["gap"] or "")
        position = found.end()
    yield from _folded_pieces(text, position, len(text))


def _folded_pieces(text: str, position: int, end: int) -> Iterator[tuple[str, int, int]]:
    for found in () if text.isascii() else _NON_ASCII.finditer(text, position, end):
        yield text[position : found.start()], position, found.start()
        yield _fold(found[0]), *found.span()
        position = found.end()
    yield text[position:end], position, end


def _unmark(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "accent":
            return found["accented"]
        case "command":
            return _read_command(found["name"], found["gap"])
        case "entity":
            return html.unescape(found[0])
        case "formula":
            return found[0]  # in $a*b$ the star is no emphasis
        case "tag":
            return "" if re.match(r"</?(i|b|u|em|strong)>", found[0]) else " "
        case "brace":
            return " " if "}{" in found[0] else ""
        case _:
            return ""


@lru_cache(maxsize=4096)
def _read_command(name: str, gap: str) -> str:
    lower = name.lower()
    if lower in _LETTER_COMMANDS:
        return _LETTER_COMMANDS[lower]
    if word := _WORD_COMMANDS.get(lower) or _WORD_COMMANDS.get(lower.removeprefix("text")):
        return f" {word} "
    if unbraced := re.fullmatch(r"(?:text(?:bf|it|tt|sc)|math(?:cal|bb|bf|rm))(.+)", name):
        return unbraced[1] + gap  # some sites drop the braces, leaving \textbfSparse
    return gap if _STYLE_COMMAND.fullmatch(name) else " "


@lru_cache(maxsize=16384)
def _fold(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or category.startswith("M"):
        return ""  # soft hyphens, zero-width joiners and loose accents sit inside words
    if character in "´¨ˆ˜ˇ˘¸˚˝":
        return ""  # a PDF's accent, copied beside its letter
    if is_ideograph(character) or "가" <= character <= "힣":
        return character
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    folded = "".join(_SPELLINGS.get(part, part) for part in parts if not _is_mark(part))
    folded = re.sub(r"\W", " ", folded)  # A text whose dashes are gone is mostly ASCII, and quick.
    # x² has the words of x^2, and Postil™ is not "postiltm".
    stands_apart = category in ("No", "So") or unicodedata.decomposition(character)[:3] == "<su"
    return f" {folded} " if stands_apart else folded


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")
