"""Writes text so that BibTeX parses it, and LaTeX prints it and runs none of it."""

import re
from collections.abc import Container

from pylatexenc.latexencode import unicode_to_latex

from postil.formats.latex import MATH, latex_to_text, symbol_for
from postil.records.csl import RICH_TEXT

SPECIALS = {
    "\\": r"{\textbackslash}",
    # BibTeX counts a brace even after a backslash, so one without a partner would end the field.
    "{": r"{\textbraceleft}",
    "}": r"{\textbraceright}",
    "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}",
    "<": r"{\textless}",
    ">": r"{\textgreater}",
    "|": r"{\textbar}",
    "–": "--",
    "—": "---",
} | {character: f"\\{character}" for character in "&%$#_"}
COMMANDS = {
    "<i>": r"\textit",
    "<b>": r"\textbf",
    "<sub>": r"\textsubscript",
    "<sup>": r"\textsuperscript",
}
# Beyond those that stand for one symbol, the commands that a formula may use.
MATH_COMMAND = re.compile(
    r"math(?:bb|bf|cal|frak|it|rm|sf|tt|op)|text(?:bf|it|rm|sf|tt|sc)?|boldsymbol|operatorname"
    r"|[dt]?frac|sqrt|binom|left|right|[bB]igg?[lr]?|(?:wide)?(?:hat|tilde)|bar|vec|d?dot|overline"
    r"|underline|log|ln|exp|min|max|arg|sup|inf|lim|sin|cos|tanh?|det|dim|Pr|q?quad|rm|bf|cal|not"
    r"|[lc]dots|[lg]eq?|neq?|to|ell|mid|[lr][vV]ert|(?:var)?epsilon|mbox|emph"
)
NOT_PLAIN = r"[^ -~]|[\\{}~^<>|&%$#_]"
IN_TEXT = re.compile(rf"(?P<formula>{MATH})|{NOT_PLAIN}")
IN_TITLE = re.compile(rf"(?P<formula>{MATH})|\w+(?:&\w+)*|{NOT_PLAIN}")


def title_to_tex(title: str, keep_case: str = "") -> str:
    """From CSL's markup. Words such as "NeRF" and "R&D", and those in `keep_case`, are braced, or
    a style would lower their case."""
    kept = set(keep_case.split())
    pieces, depth = [], 0
    for number, piece in enumerate(
        re.split(f"({RICH_TEXT.pattern})", title) if "</" in title else [title]
    ):
        if number % 2 == 0:
            before, after = " " * piece.startswith(" "), " " * piece.endswith(" ")
            pieces.append(f"{before}{to_tex(piece, kept)}{after}" if piece.strip() else piece)
        elif not piece.startswith("</"):
            pieces.append(COMMANDS.get(piece, "") + "{")
            depth += 1
        elif depth:
            pieces.append("}")
            depth -= 1
    return "".join(pieces) + "}" * depth


def to_tex(text: str, keep_case: Container[str] | None = None) -> str:
    if "\\" in re.sub(MATH, "", text):
        text = latex_to_text(text)  # Sources often leave \emph{…} or \% in their text.

    def replace(token: re.Match[str]) -> str:
        formula = "".join(map(_math_character, token["formula"] or ""))
        is_formula = formula and _is_harmless(formula)
        tex = formula if is_formula else "".join(map(_character, token[0]))
        if keep_case is None:
            return tex
        is_kept = is_formula or token[0] in keep_case or any(map(str.isupper, token[0][1:]))
        return f"{{{tex}}}" if is_kept else tex

    return (IN_TEXT if keep_case is None else IN_TITLE).sub(replace, " ".join(text.split()))


def _is_harmless(formula: str) -> bool:
    if re.search(r"\^\^|(?<!\\)[%#&]|\\\\", formula) or not formula.isascii():
        return False
    if re.fullmatch(r"\$\d[^\\^_]*\s\$", formula):  # "$5 or $10" is money.
        return False
    depth = 0
    for brace in re.findall("[{}]", formula):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    commands = re.findall(r"\\([a-zA-Z]+)", formula)
    return depth == 0 and all(MATH_COMMAND.fullmatch(name) or symbol_for(name) for name in commands)


def _math_character(character: str) -> str:
    """Sources write $α$, which pdfLaTeX knows only as a command."""
    command = re.fullmatch(r"\{\\ensuremath(\{.+\})\}", _character(character))
    return command[1] if command else character


def _character(character: str) -> str:
    if character in SPECIALS or character.isascii():
        return SPECIALS.get(character, character)
    tex = "{" + unicode_to_latex(character, unknown_char_warning=False).strip() + "}"
    tex = tex[1:-1] if tex.startswith("{{") and tex.endswith("}}") else tex
    # Some readers leave \'\i as a dotless letter with a loose accent, and LaTeX needs no \i.
    tex = re.sub(r"(?<=\W)\\i\}$", "i}", tex)
    # What LaTeX has no exact command for stays UTF-8, which newer engines print.
    return tex if "\\" in tex and latex_to_text(tex) == character else character
