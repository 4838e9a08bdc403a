"""Turns the LaTeX of a BibTeX field into text. Formulas stay as they are."""

import re
import unicodedata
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
    "LaTeX": "LaTeX",
    "TeX": "TeX",
}
FONT_SWITCH = re.compile(r"em|it|bf|sc|tt|rm|sf|sl|itshape|bfseries|scshape|relax|protect")
ESCAPES = {"\\": " ", " ": " ", ",": " ", ";": " ", "-": "", "/": "", "!": "", "@": ""}
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " "}
EMPHASIS = {"emph": "*", "textit": "*", "textbf": "**"}
WRAPPER = re.compile(
    r"text(?:it|bf|sc|tt|rm|sf|sl|up|normal|su(?:per|b)script)?|emph|[mh]box|underline|enquote"
    r"|ensuremath|mkbib[a-z]+"
)

MATH = (
    r"\$\$[^$]+\$\$|\$(?:[^$\\]|\\.)++\$"
    r"|\\\((?:[^$\\]|\\[^()])++\\\)|\\\[(?:[^$\\]|\\[^\[\]])++\\\]"
)
LETTER = r"\\[ij](?![a-zA-Z])[ ]?|[^\W\d_]"
TOKEN = re.compile(
    rf"""(?P<math>{MATH})
    | \\url\s*\{{(?P<url>[^{{}}]*)\}}
    | \\href\s*\{{(?P<target>[^{{}}]*)\}}\s*\{{(?P<label>[^{{}}]*)\}}
    | (?P<address>https?://[^\s{{}}]+)
    | \\(?P<accent>[`'^~=."]|[urHvdckb](?![a-zA-Z]))\s*
      (?:\{{\s*(?P<braced>{LETTER})?\s*\}}|(?P<bare>{LETTER}))
    | \\(?P<macro>[a-zA-Z]+)(?P<space>[ ]*)(?P<argument>\{{(?!\}}))?
    | \\(?P<escaped>.)
    | (?P<brace>[{{}}])
    | (?P<ligature>---?|``|''|(?<=[^\s(])~)""",
    re.VERBOSE | re.DOTALL,
)


def latex_to_text(latex: str, *, emphasis: bool = False) -> str:
    """With `emphasis`, italics and bold become Markdown's; without, they are dropped."""
    closers: list[str] = []

    def replace(token: re.Match[str]) -> str:
        if token["brace"] == "{":
            closers.append("")
            return ""
        if token["brace"]:
            return closers.pop() if closers else ""
        if not token["macro"]:
            return _simple(token)
        opener, closer = _macro(token, emphasis)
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
        letter = (token["braced"] or token["bare"] or "").strip("\\ ")
        accented = unicodedata.normalize("NFC", letter + ACCENTS[token["accent"]])
        return accented if letter else token["accent"]
    if token["escaped"]:
        return ESCAPES.get(token["escaped"], token["escaped"])
    if token["ligature"]:
        return LIGATURES[token["ligature"]]
    if token["target"] is not None:
        target, label = verbatim(token["target"]), latex_to_text(token["label"])
        return target if label == target else f"{label} ({target})"
    return token["math"] or verbatim(token["url"] or token["address"] or "")


def _macro(token: re.Match[str], emphasis: bool) -> tuple[str, str]:
    """What stands for a macro, and for the brace that closes its argument."""
    name = token["macro"]
    if token["argument"] and WRAPPER.fullmatch(name):
        mark = EMPHASIS.get(name, "") if emphasis else ""
        return mark, mark
    symbol = "" if FONT_SWITCH.fullmatch(name) else symbol_for(name)
    if symbol is None:
        return token[0], "}"
    # TeX swallows the space after \ss in a name. After \ldots, its author still meant one.
    return symbol + ("" if len(name) <= 2 or not symbol else token["space"]), ""


@lru_cache(maxsize=1024)
def symbol_for(name: str) -> str | None:
    if name in SYMBOLS:
        return SYMBOLS[name]
    symbol = getattr(_known_macros().get_macro_spec(name), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and len(symbol) == 1 else None


@lru_cache(maxsize=1)
def _known_macros() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db  # Its tables are slow to load.

    return get_default_latex_context_db()
