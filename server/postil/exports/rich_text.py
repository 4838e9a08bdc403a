"""Formatted text on its way through the CSL processor, and then as plain text and HTML.

Formatting travels as Unicode's noncharacters, which are taken out of a record first. So nothing in
a record can pass for markup, and punctuation can be joined across it.
"""

import html
import re
from collections.abc import Callable
from types import SimpleNamespace

from postil.formats.latex import MATH, latex_to_text, symbol_for
from postil.records.csl import RICH_TEXT

_TAGS = ("i", "b", "sub", "sup", "small-caps", "nocase")
_OPEN = {tag: chr(0xFDD0 + number) for number, tag in enumerate(_TAGS)}
_CLOSE, END, _TAKES_PUNCTUATION = "\ufde0", "\ufde1", "\ufde2"
_MARK = "[\ufdd0-\ufdef]"
_NOCASE = _OPEN["nocase"]
_HTML = {
    **{tag: (f"<{tag}>", f"</{tag}>") for tag in ("i", "b", "sub", "sup")},
    "small-caps": ('<span style="font-variant:small-caps">', "</span>"),
    "upright": ('<span style="font-style:normal">', "</span>"),
    "nocase": ("", ""),
}
_SMALL_WORDS = {
    "a", "an", "and", "as", "at", "but", "by", "de", "down", "for", "from", "in", "into", "nor",
    "of", "on", "onto", "or", "over", "so", "the", "till", "to", "up", "van", "via", "von", "vs",
    "with", "yet",
}  # fmt: skip
_IN_FORMULA = re.compile(
    r"\\(?:text(?:rm|sf|tt|bf|it|sc)?|math(?:rm|sf|tt|bf|it))\{(?P<words>[^{}\\]*)\}"
    r"|\\(?P<symbol>[a-zA-Z]+) ?|(?P<script>[_^])(?:\{(?P<group>[^{}]*)\}|(?P<one>\\[a-zA-Z]+|\w))"
)


def _marking(tag: str) -> Callable[[object], str]:
    return lambda text: f"{_OPEN[tag]}{text}{_CLOSE}"


# What citeproc-py calls a formatter.
FORMATTER = SimpleNamespace(
    preformat=str,
    Italic=_marking("i"),
    Oblique=_marking("i"),
    Bold=_marking("b"),
    Light=str,
    Underline=str,
    Superscript=_marking("sup"),
    Subscript=_marking("sub"),
    SmallCaps=_marking("small-caps"),
)


def plain(text: str) -> str:
    return re.sub(_MARK, "", text)


def from_record(text: str, keep_case: str = "") -> str:
    """From CSL's markup, with the LaTeX that sources leave in a title."""
    pieces, depth, kept = [], 0, set(keep_case.split())
    text = plain(text)
    parts = re.split(f"({RICH_TEXT.pattern})", text) if "</" in text else [text]
    for number, piece in enumerate(parts):
        if number % 2 == 0:
            for place, part in enumerate(re.split(f"({MATH})", piece)):
                pieces.append(_formula(part) if place % 2 else _words(part, kept))
        elif not piece.startswith("</"):
            tag = "small-caps" if "small-caps" in piece else piece.strip("<>")
            pieces.append(_OPEN.get(tag, _NOCASE))
            depth += 1
        elif depth:
            pieces.append(_CLOSE)
            depth -= 1
    return "".join(pieces) + _CLOSE * depth


def _words(text: str, kept: set[str]) -> str:
    text = latex_to_text(text) if "\\" in text else text
    text = re.sub(r'"([^"]+)"', r"“\1”", text)
    text = re.sub(r"(?<!\w)'(?=[^\W\d][^']*')", "‘", text).replace("'", "’")
    return re.sub(
        r"\w+", lambda word: _marking("nocase")(word[0]) if word[0] in kept else word[0], text
    )


def _formula(formula: str) -> str:
    """As text if it has only symbols, subscripts and superscripts. Otherwise as it was written."""

    def as_text(token: re.Match[str]) -> str:
        if token["words"] is not None:
            return token["words"]
        if token["symbol"]:
            return symbol_for(token["symbol"]) or token[0]
        inner = _IN_FORMULA.sub(as_text, token["group"] or token["one"] or "")
        return _marking("sub" if token["script"] == "_" else "sup")(inner)

    inner = formula.strip("$") if formula[0] == "$" else formula[2:-2]
    text = _IN_FORMULA.sub(as_text, inner)
    is_money = re.fullmatch(r"\d[^\\^_]*[\s–-]", inner)
    return _marking("nocase")(formula if is_money or re.search(r"[\\{}^_]", text) else text)


def with_case(text: str, case: str) -> str:
    """Capitals go only to words in lower case, so "arXiv" and "α-Net" stay."""
    if case in ("lowercase", "uppercase"):
        return text.lower() if case == "lowercase" else text.upper()
    pieces, opened, starts = [], [], True
    tokens = re.findall(r"https?://[!-~]+|\w[\w’.@)]*(?<![.)])|.", text, re.DOTALL)
    last = max((at for at, token in enumerate(tokens) if token[0].isalnum()), default=0)
    for at, token in enumerate(tokens):
        if token in _OPEN.values():
            opened.append(token)
        elif token == _CLOSE:
            opened.pop()
        elif token in (":", "?", "!", "—", "“") or (token == "." and tokens[at - 1] != "vs"):
            starts = starts or case == "title"
        elif token[0].isalnum():
            is_small = token in _SMALL_WORDS and at != last
            wanted = starts or case == "capitalize-all" or (case == "title" and not is_small)
            is_free = not {*opened} & {_NOCASE, _OPEN["sub"], _OPEN["sup"]}
            if wanted and is_free and token.islower() and not re.match("[α-ω]|https?:", token):
                token = token[0].title() + token[1:]
            starts = False
        pieces.append(token)
    return "".join(pieces)


def quoted(text: str, opening: str, closing: str, *, punctuation_inside: bool) -> str:
    inner = text.translate(str.maketrans("“”", "‘’")) if opening == "“" else text
    return f"{opening}{inner}{_TAKES_PUNCTUATION * punctuation_inside}{closing}"


def finished(text: str) -> str:
    """With the punctuation of a style and that of a record joined."""
    text = re.sub(f"(?<=[.?!])({_MARK}*{_TAKES_PUNCTUATION}.{_MARK}*),", r"\1", text)
    text = re.sub(r"(?<!\. )\. \.(?! \.)", ".", text)  # around a part that the record lacks
    text = re.sub(f"{_TAKES_PUNCTUATION}(.)({_MARK}*)([.,])", rf"{END}\3\1\2", text)
    text = re.sub(rf"(?<=[.?!…])({_MARK}+)\.|(?<=,)({_MARK}+),", r"\1\2", text)
    text = re.sub(f"[{END}{_TAKES_PUNCTUATION}]", "", text)
    return " ".join(text.split())


def as_html(text: str) -> str:
    tags = {mark: tag for tag, mark in _OPEN.items()}
    opened: list[str] = []

    def markup(mark: re.Match[str]) -> str:
        if mark[0] == _CLOSE:
            return _HTML[opened.pop()][1]
        tag = tags[mark[0]]
        # Italics within italics are upright.
        opened.append(
            "upright" if tag == "i" and opened.count("i") > opened.count("upright") else tag
        )
        return _HTML[opened[-1]][0]

    return re.sub(_MARK, markup, html.escape(text, quote=False))
