"""Turns a note in HTML, as Zotero keeps them, into the Markdown that Postil shows."""

import re
from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter

_SUPERSCRIPTS = dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
# A formula, which stays as it is, or else a character that Markdown would take for a mark.
_MATHS_OR_MARK = re.compile(r"(\$\$?[^$\n]{1,1000}\$)|[*`]|(?<!\w)_|_(?!\w)|~(?=~)|^[#>](?= )")
_STYLES = {"line-through": "~~", "bold": "**", "italic": "*"}
_WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


def html_to_markdown(html: str) -> str:
    converter = _Converter(heading_style="atx", bullets="-", table_infer_header=True)
    return converter.convert(html).strip()


class _Converter(MarkdownConverter):
    """Postil shows no HTML in a note, and Zotero marks maths and some styles in its own way."""

    def escape(self, text: str, parent_tags: set[str]) -> str:
        escaped = _MATHS_OR_MARK.sub(lambda found: found[1] or f"\\{found[0]}", text)
        return escaped.replace("|", "\\|") if "table" in parent_tags else escaped

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _raised_or_lowered(el.get_text(), _SUPERSCRIPTS, "^")

    def convert_sub(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _raised_or_lowered(el.get_text(), _SUBSCRIPTS, "_")

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is_maths(el):
            return el.get_text()
        for style, mark in _STYLES.items():
            if style in str(el.get("style")) and text.strip():
                text = text.replace(text.strip(), f"{mark}{text.strip()}{mark}")
        return text

    def convert_strike(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._as("del", el, text, parent_tags)

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return (
            f"\n\n{el.get_text()}\n\n" if _is_maths(el) else self._as("pre", el, text, parent_tags)
        )

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        leads_somewhere = _WEB_LINK.match(str(el.get("href")))
        return self._as("a", el, text, parent_tags) if leads_somewhere else text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """An export does not hold a note's images, so their places are marked."""
        label, source = f"[{el.get('alt') or 'image'}]", str(el.get("src"))
        return f"{label}({source})" if _WEB_LINK.match(source) else label

    def _as(self, name: str, *arguments: Any) -> str:
        return str(getattr(MarkdownConverter, f"convert_{name}")(self, *arguments))


def _is_maths(element: Tag) -> bool:
    return "math" in element.get_attribute_list("class")


def _raised_or_lowered(text: str, characters: dict[str, str], operator: str) -> str:
    if all(one in characters for one in text):
        return "".join(characters[one] for one in text)
    return "$" + operator + "{\\text{" + re.sub(r"[$%&#_{}]", r"\\\g<0>", text) + "}}$"
