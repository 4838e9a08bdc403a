"""Reads a BibTeX list of names by BibTeX's rules, in which braces keep words together."""

import re
from collections.abc import Iterator

from postil.formats.latex import latex_to_text
from postil.records.names import (
    AND_OTHERS,
    ORGANISATION,
    SUFFIX,
    Name,
    name_from_parts,
    names_of,
    real_names,
    split_name,
)
from postil.records.values import line_of

BETWEEN_NAMES = re.compile(r"\\[^a-z]|[{}]|((?<=\s)and(?=\s)|;(?=\s))", re.IGNORECASE)
BETWEEN_PARTS = re.compile(r"\\[^a-z]|[{}]|(,)", re.IGNORECASE)
# The space after a command, as in "Fran\c cois", only ends the command.
BETWEEN_WORDS = re.compile(r"\\(?:[a-z]+ ?|.)|[{}]|([ ~])", re.IGNORECASE)
LABELLED_PART = re.compile(r"(given|prefix|family|suffix)\s*=(.*)")


def read_names(latex: str) -> list[Name]:
    names = (name for text in _split(line_of(latex), BETWEEN_NAMES) for name in _names(text))
    return [split_name(name) for name in real_names(names)]


def _split(latex: str, marks: re.Pattern[str]) -> Iterator[str]:
    """Cuts wherever the pattern's group matches outside braces."""
    depth = start = 0
    for mark in marks.finditer(latex):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[1] and depth <= 0:
            yield latex[start : mark.start()].strip()
            start = mark.end()
    yield latex[start:].strip()


def _text(*words: str) -> str:
    return line_of(latex_to_text(" ".join(words)))


def _words(latex: str) -> list[str]:
    return [word for word in _split(latex, BETWEEN_WORDS) if word]


def _names(latex: str) -> list[Name | str]:
    parts = list(_split(latex.strip(" ,"), BETWEEN_PARTS))
    labelled = {found[1]: _text(found[2]) for found in map(LABELLED_PART.match, parts) if found}
    if labelled:  # BibLaTeX's form
        labelled["non-dropping-particle"] = labelled.pop("prefix", "")
        return [name_from_parts(labelled)]
    if len(parts) == 1:
        return [_given_first(parts[0])]
    if len(parts) > 3 or (len(parts) == 3 and all(len(_words(part)) > 1 for part in parts[:2])):
        return names_of(_text(latex))  # Commas where BibTeX wants "and".
    family, *suffix, given = parts
    if SUFFIX.fullmatch(given):
        if not suffix:
            return [_text(family, given)]
        suffix, given = [given], suffix[0]
    words = _words(family)
    count = next((at for at, word in enumerate(words[:-1]) if not _is_particle(word)), -1)
    return [_person([given], words[:count], words[count:], suffix)]


def _given_first(latex: str) -> Name:
    words, text = _words(latex), _text(latex)
    is_organisation = "{" not in latex and ORGANISATION.search(text)
    if len(words) == 1 and "{" not in latex:
        return {"family": text}
    if len(words) < 2 or is_organisation or AND_OTHERS.fullmatch(text):
        return {"literal": text}
    suffix = [words.pop()] if len(words) > 2 and SUFFIX.fullmatch(words[-1]) else []
    particles = {at for at, word in enumerate(words[:-1]) if _is_particle(word)}
    start = min(particles, default=len(words) - 1)
    end = next(at for at in range(start, len(words)) if at not in particles)
    return _person(words[:start], words[start:end], words[end:], suffix)


def _is_particle(word: str) -> bool:
    """A word in braces has no letter case, unless the braces only hold an accent."""
    is_braced = word.startswith("{") and not word.startswith("{\\")
    return not is_braced and _text(word)[:1].islower()


def _person(given: list[str], particle: list[str], family: list[str], suffix: list[str]) -> Name:
    parts = {"family": family, "given": given, "non-dropping-particle": particle, "suffix": suffix}
    return name_from_parts({part: _text(*words) for part, words in parts.items() if words})
