"""Turns the LaTeX of a BibTeX field into text. Formulas stay as they are."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "d": "\u0323",
    "c": "\u0327",
    "k": "\u0328",
    "b": "\u0331",
    "h": "\u0309",
    "textcommabelow": "\u0326",
}
# Where pylatexenc has no entry, or gives a look-alike of the character that was meant.
SYMBOLS = {
    "textbackslash": "\\",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textunderscore": "_",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textquotedbl": '"',
    "textquotesingle": "'",
    "j": "ȷ",
    "LaTeX": "LaTeX",
    "BibTeX": "BibTeX",
    "TeX": "TeX",
}
FONT_SWITCH = re.compile(r"em|it|bf|sc|tt|rm|sf|sl|itshape|bfseries|scshape|relax|protect")
ESCAPES = {"\\": " ", " ": " ", ",": " ", ";": " ", "-": "", "/": "", "!": "", "@": ""}
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " "}
# What opens and closes the text that a command sets apart.
Marks = Mapping[str, tuple[str, str]]
PLAIN: Marks = dict.fromkeys(("enquote", "mkbibquote"), ("“", "”"))
ITALIC = ("emph", "textit", "textsl", "mkbibemph", "mkbibitalic", "em", "it", "itshape")
BOLD = ("textbf", "mkbibbold", "bf", "bfseries")
MARKDOWN: Marks = {**PLAIN, "emph": ("*", "*"), "textit": ("*", "*"), "textbf": ("**", "**")}
HTML: Marks = {
    **PLAIN,
    **dict.fromkeys(ITALIC, ("<i>", "</i>")),
    **dict.fromkeys(BOLD, ("<b>", "</b>")),
    "textsubscript": ("<sub>", "</sub>"),
    "textsuperscript": ("<sup>", "</sup>"),
}
WRAPPER = re.compile(
    r"text(?:it|bf|sc|tt|rm|sf|sl|up|normal|su(?:per|b)script)?|emph|[mh]box|underline|enquote"
    r"|ensuremath|mkbib[a-z]+|NoCaseChange"
)

MATH = (
    r"\$\$[^$]+\$\$|\$(?:[^$\\]|\\.)++\$"
    r"|\\\((?:[^$\\]|\\[^()])++\\\)|\\\[(?:[^$\\]|\\[^\[\]])++\\\]"
)
ACCENT = r"""[`'^~=."]|(?:[urHvdckbh]|textcommabelow)(?![a-zA-Z])"""
LETTER = r"\\[ijoO](?![a-zA-Z])[ ]?|[^\W\d_]"
TOKEN = re.compile(
    rf"""(?P<math>{MATH})
    | \\url\s*\{{(?P<url>[^{{}}]*)\}}
    | \\href\s*\{{(?P<target>[^{{}}]*)\}}\s*\{{(?P<label>[^{{}}]*)\}}
    | (?P<address>https?://[^\s{{}}]+)
    | \\ifmmode(?![a-zA-Z]).{{0,80}}?\\else\s*(?P<otherwise>.{{0,80}}?)\\fi(?![a-zA-Z])[ ]?
    | \\(?i:noopsort|sortnoop|noop)\s*\{{[^{{}}]*\}}
    | \\(?P<accent>{ACCENT})\s*
      (?:\{{(?P<braced>(?:[^{{}}]|\{{[^{{}}]{{0,9}}\}}){{0,12}})\}}
        |(?P<bare>(?:\\(?:{ACCENT})\s*)?(?:{LETTER}|\{{(?:{LETTER})\}})))
    | \\(?P<macro>[a-zA-Z]+)(?P<space>[ ]*)(?P<argument>\{{(?!\}}))?
    | \\(?P<escaped>.)
    | (?P<brace>[{{}}])
    | (?P<ligature>---?|``|''|(?<=[^\s(])~)""",
    re.VERBOSE | re.DOTALL,
)


def latex_to_text(latex: str, marks: Marks = PLAIN) -> str:
    closers: list[str] = []

    def replace(token: re.Match[str]) -> str:
        if token["brace"] == "{":
            closers.append("")
            return ""
        if token["brace"]:
            return closers.pop() if closers else ""
        if not token["macro"]:
            return _simple(token)
        name = token["macro"]
        if FONT_SWITCH.fullmatch(name):  # It lasts to the end of its group.
            opener, closer = marks.get(name, ("", "")) if closers else ("", "")
            closers[-1:] = [closer + outer for outer in closers[-1:]]
            closers.extend([""] if token["argument"] else [])
            return opener
        opener, closer = _macro(token, marks)
        if token["argument"]:
            closers.append(closer)
        return opener

    return TOKEN.sub(replace, latex)


def verbatim(latex: str) -> str:
    """A URL or a DOI, without the escapes that some programs add."""
    latex = re.sub(r"\\textunderscore ?", "_", latex)
    return re.sub(r"\\url|\\(?=[_%&#~$])|[{}]", "", latex).strip()


def _simple(token: re.Match[str]) -> str:
    if token["accent"]:
        return _accented(token["accent"], latex_to_text(token["braced"] or token["bare"] or ""))
    if token["otherwise"]:
        return latex_to_text(token["otherwise"])
    if token["escaped"]:
        return ESCAPES.get(token["escaped"], token["escaped"])
    if token["ligature"]:
        return LIGATURES[token["ligature"]]
    if token["target"] is not None:
        target, label = verbatim(token["target"]), latex_to_text(token["label"])
        return target if label == target else f"{label} ({target})"
    return token["math"] or verbatim(token["url"] or token["address"] or "")


def _accented(accent: str, text: str) -> str:
    text = text.strip()
    if not text:
        return accent
    letter = {"ı": "i", "ȷ": "j"}.get(text[0], text[0])
    end = next(
        (at for at, one in enumerate(text) if not unicodedata.combining(one) and at), len(text)
    )
    marks = unicodedata.normalize("NFD", letter + text[1:end]) + ACCENTS[accent]
    # Vietnamese puts a tone above a circumflex or a breve, in whichever order they were typed.
    orders = (marks, marks[0] + marks[:0:-1])
    return min((unicodedata.normalize("NFC", order) for order in orders), key=len) + text[end:]


def _macro(token: re.Match[str], marks: Marks) -> tuple[str, str]:
    """What stands for a macro, and for the brace that closes its argument."""
    name = token["macro"]
    if token["argument"] and WRAPPER.fullmatch(name):
        return marks.get(name, ("", ""))
    symbol = symbol_for(name)
    if symbol is None:
        return token[0], "}"
    # TeX swallows the space after \ss in a name. After \ldots, its author still meant one.
    return symbol + ("" if len(name) <= 2 else token["space"]), ""


@lru_cache(maxsize=1024)  # Without it, real BibTeX takes a fifth longer to read.
def symbol_for(name: str) -> str | None:
    if name in SYMBOLS:
        return SYMBOLS[name]
    symbol = getattr(_known_macros().get_macro_spec(name), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and len(symbol) == 1 else None


@lru_cache(maxsize=1)
def _known_macros() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db  # 50 ms, at first use

    return get_default_latex_context_db()
