"""Corrects citeproc-py where it departs from CSL 1.0.2 in ways that our five styles meet.

Each class replaces the one that renders the element of its name. The tests compare the result with
pandoc's, so a class can go once they pass without it.
"""

# citeproc-py has no types to inherit.
# mypy: disable-error-code="misc"

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from citeproc import CitationStylesStyle, model
from citeproc.source import LiteralDate, VariableError
from lxml import etree

from postil.exports import rich_text
from postil.records.names import OTHERS

_CSL = "http://purl.org/net/xbiblio/csl"
_NUMBERS = re.compile(r"[A-Za-z]?\d+[A-Za-z]*(?: ?[-–,&] ?[A-Za-z]?\d+[A-Za-z]*)*")


@dataclass
class Usage:
    """What rendering one item has asked for so far. It is the item's `usage`."""

    calls: int = 0
    # The variables that printed something, and "" for each group that did.
    printed: list[str] = field(default_factory=list)
    # Those that stood in for missing names, and are not printed again.
    substituted: set[str] = field(default_factory=set)


class _Element:
    """citeproc-py hides a group by the variables that it could call, in any branch. CSL goes by
    those that it did call, and treats a macro as a group."""

    get: Any

    def calls_variable(self) -> bool:
        return False

    def render(self, item: Any, *arguments: Any, **options: Any) -> Any:
        usage = item.usage
        calls, printed = usage.calls, len(usage.printed)
        variables = self.get("variable", "").split()
        text = None
        if not variables or not usage.substituted.issuperset(variables):
            with suppress(VariableError):
                text = super().render(item, *arguments, **options)
        if variables and variables != ["year-suffix"]:
            usage.calls += 1
            usage.printed += variables if text else []
        elif usage.calls > calls and len(usage.printed) == printed:
            return None
        elif text and (isinstance(self, Group) or self.get("macro")):
            usage.printed.append("")
        return text or None


class _Cased:
    """citeproc-py makes "ArXiv", and changes the case of formulas."""

    get: Any

    def case(self, text: Any, language: str | None = None) -> Any:
        case = self.get("text-case")
        if case is None or (case == "title" and language not in (None, "en")):
            return text
        return rich_text.with_case(str(text), case)


class _Numbered:
    get_root: Any

    def _process(self, value: Any, variable: str) -> Any:
        """The hyphen in "TR-12" is no range."""
        is_range = variable.startswith("page") or _NUMBERS.fullmatch(str(value))
        return super()._process(value, variable) if is_range else value

    def _format_last_page(self, first: str, last: str) -> Any:
        """citeproc-py shortens 104–1050 to 104–50, and follows an older Chicago for 1496–500."""
        if len(first) != len(last) or not (first + last).isdecimal():
            return last
        is_chicago = self.get_root().get("page-range-format") == "chicago-16"
        if is_chicago and len(first) > 3 and first[0] == last[0] and first[1] != last[1]:
            return last if first.endswith("00") else last[1:]
        return super()._format_last_page(first, last)


class Group(_Element, model.Group):
    pass


class Number(_Element, _Cased, _Numbered, model.Number):
    pass


class Text(_Element, _Cased, _Numbered, model.Text):
    def _variable(self, item: Any, context: Any) -> Any:
        # One reference has no number: its place in the person's document gives it one.
        if self.get("variable") == "citation-number":
            return None
        text = super()._variable(item, context)
        is_address = self.get("variable") in ("URL", "DOI")
        return f"{text}{rich_text.END}" if text and not is_address else text

    def quote(self, text: Any) -> Any:
        if self.get("quotes") != "true":
            return text
        inside = self.get_locale_option("punctuation-in-quote") == "true"
        marks = (self.get_single_term(name=f"{end}-quote") for end in ("open", "close"))
        return rich_text.quoted(str(text), *marks, punctuation_inside=inside)


class Label(_Cased, model.Label):
    def calls_variable(self) -> bool:
        return False

    def process(self, item: Any, *arguments: Any, **options: Any) -> Any:
        variable = self.get("variable")
        is_empty = variable and variable not in item.reference
        return None if is_empty else super().process(item, *arguments, **options)

    def _is_plural(self, item: Any) -> bool:
        variable = self.get("variable")
        value = str(item.reference[variable])
        if variable.startswith("number-of"):
            return value != "1"
        return bool(re.search(r"\d\w* ?[-–,&] ?\w?\d", value))


class Date(_Element, model.Date):
    def process(self, item: Any, *arguments: Any, **options: Any) -> Any:
        """A date in words stands where the year would, and not again for the month and day."""
        date = item.reference.get(self.get("variable"))
        if not isinstance(date, LiteralDate):
            return super().process(item, *arguments, **options)
        has_year = self.get("form") or any(part.get("name") == "year" for part in self)
        return self.wrap(date.text) if has_year else None


class If(model.If):
    re_numeric = re.compile(rf"{_NUMBERS.pattern}$")


class Names(_Element, model.Names):
    def process(self, item: Any, names_context: Any = None, **options: Any) -> Any:
        # Of "editor translator", the editor may already stand in for the author.
        roles = self.get("variable").split()
        self.set("variable", " ".join(one for one in roles if one not in item.usage.substituted))
        # An empty one takes after the <names> that it substitutes for, from within a <choose> too.
        if len(self) == 0:
            names_context = next(self.iterancestors(self.tag), None)
        # The <name> that citeproc-py would add is not of the class below.
        if names_context is None and self.name is None:
            self.insert(0, self.makeelement(f"{{{_CSL}}}name"))
        return super().process(item, names_context=names_context, **options)


class Substitute(model.Substitute):
    def render(self, item: Any, **options: Any) -> Any:
        before = len(item.usage.printed)
        text = super().render(item, **options)
        item.usage.substituted.update(filter(item.reference.get, item.usage.printed[before:]))
        return text


class Name(model.Name):
    def process(self, item: Any, variable: str, context: Any = None, **_: Any) -> Any:
        """A last name "others" is the style's "et al."."""
        names, options = item.reference[variable], {}
        if len(names) > 1 and names[-1] == OTHERS:
            known, least = len(names) - 1, self.get_option("et-al-min", context)
            first = self.get_option("et-al-use-first", context) if 0 < least <= known else known
            options = {"et-al-min": 2, "et-al-use-first": first, "et-al-use-last": "false"}
        return super().process(item, variable, context, options)

    def initialize(self, given: str, mark: str, context: Any) -> str:
        """citeproc-py ignores initialize="false", and garbles "Jae-hyun" and caseless scripts."""
        shorten = self.get("initialize") != "false"

        def initials(part: str) -> str:
            if part.isupper() and len(part) <= (3 if shorten else 1):
                return "".join(letter + mark for letter in part).strip()
            return part[0] + mark.strip() if shorten and part[0].isupper() else part

        words = []
        for word in re.findall(r"(?:[^\s.]|\.(?=-))+\.?", given):
            parts = re.findall(r"[^-‐]+", word)
            if shorten and word[0].isupper():
                parts = [part for part in parts if part[0].isupper()]
            bare = [part.rstrip(".") if part.isupper() else part for part in parts]
            words.append("-".join(map(initials, bare)))
        return " ".join(words)


def load_style(path: str) -> Any:
    """Anew for each reference, in 2 ms: rendering changes the style's elements."""
    style = CitationStylesStyle(path, validate=False)
    lookup = etree.ElementNamespaceClassLookup()
    classes = lookup.get_namespace(_CSL)
    classes[None] = model.CitationStylesElement
    ours = (Date, Group, If, Label, Name, Names, Number, Substitute, Text)
    for element in (*model.CitationStylesElement.__subclasses__(), *ours):
        classes[element.__name__.lower().replace("_", "-")] = element
    classes["else-if"] = If
    style.parser.set_element_class_lookup(lookup)
    return style
