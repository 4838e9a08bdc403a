"""Takes HTML and JATS out of text. Only known tags count, so a literal `<anonymized>` stays."""

import html
import re

from postil.records.values import UNSTORABLE, line_of, text_of, unwrapped

BLOCKS = {"p", "div", "sec", "br", "ul", "ol", "list", "blockquote", "pre", "tr", "table", "title"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
EMPHASIS = {"i", "em", "italic", "b", "strong", "bold"}
INLINE = {"a", "span", "sub", "sup", "inf", "u", "sc", "scp", "tt", "code", "font", "td", "img"}
LIST_ITEMS = {"li", "list-item"}
KNOWN = BLOCKS | HEADINGS | INLINE | LIST_ITEMS | EMPHASIS

TAG = re.compile(
    r"</?(?:(?P<space>jats|mml|ns\d):)?(?P<name>[a-z][a-z0-9-]*)"
    r"""(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'))*\s*/?>""",
    re.IGNORECASE,
)
ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});", re.IGNORECASE)
ABSTRACT_HEADING = re.compile(r"<(jats:|)title>\s*(?:abstract|summary)\W?</\1title>", re.IGNORECASE)
FORMULA = re.compile(
    r"<(jats:|)(inline|disp)-formula\b.{0,5000}?</\1\2-formula>", re.DOTALL | re.IGNORECASE
)
TEX = re.compile(r"<(?:jats:)?tex-math[^<>]*>(?:<!\[CDATA\[)?([^<]*?)(?:\]\]>)?</")


def decode_entities(text: str) -> str:
    # Only with the semicolon: html.unescape alone turns "?a=1&copy=2" into "?a=1©=2".
    return UNSTORABLE.sub("", ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def plain_line(value: object) -> str:
    return line_of(without_tags(text_of(value)))


def plain_paragraphs(value: object) -> str:
    return unwrapped(without_tags(ABSTRACT_HEADING.sub("", text_of(value))))


def as_markdown(text: str) -> str:
    """A note in HTML, as Zotero keeps them. A note in plain text is left as it is."""
    tags = [(tag["name"].lower(), tag[0].startswith("</")) for tag in TAG.finditer(text)]
    if not any(name in BLOCKS or (closes and name in KNOWN) for name, closes in tags):
        return text_of(text)
    from postil.formats.html_notes import html_to_markdown  # slow to load, for every command

    try:
        return text_of(html_to_markdown(text))
    except RecursionError:
        return unwrapped(without_tags(text))


def without_tags(text: str) -> str:
    if "tex-math" in text:
        text = FORMULA.sub(_as_tex, text)
    # "<b>" alone may be an author's own text, so an inline tag counts only if it is closed.
    closed = {tag["name"].lower() for tag in TAG.finditer(text) if tag[0].startswith("</")}

    def replace(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        if not tag["space"] and (name not in KNOWN or name not in closed | {"br", "img", "p"}):
            return tag[0]
        if name in LIST_ITEMS:
            return "" if tag[0].startswith("</") else "\n\n- "
        if name in BLOCKS or name in HEADINGS:
            return "\n\n"
        return ""

    return decode_entities(TAG.sub(replace, text))


def _as_tex(formula: re.Match[str]) -> str:
    """JATS gives a formula as both TeX and MathML. Keeping both would say it twice."""
    tex = TEX.search(formula[0])
    if not tex:
        return formula[0]
    source = tex[1].rpartition("\\begin{document}")[2].partition("\\end{document}")[0]
    return f"${source.strip().strip('$')}$"
