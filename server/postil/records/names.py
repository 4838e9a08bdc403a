"""Turns the many ways of writing authors into a list of "Given Family"."""

import re

from postil.records.values import line_of, list_of, text_of

NOT_A_NAME = re.compile(
    r"others|anonymous(?: authors?)?|et\.? al\.?|\.{3}|…|\[?no authors? .*", re.IGNORECASE
)
PLAIN_NAME = re.compile(r"[A-Za-z.-]+(?: [A-Za-z.-]+)*")
ET_AL = re.compile(r",? et\.? al\.?$", re.IGNORECASE)
SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
INITIALS = re.compile(r"(?:[^\W\d_a-z]\.[ -]?)+|[A-Z]{1,2}")
TRAILING_INITIALS = re.compile(r"(?:[A-Z]\.-?)+")
VANCOUVER = re.compile(r"(.*[^\W\d_A-Z]) ([A-Z]{1,3})\.?")
PARTICLE = re.compile(r"(?:(?:van|von|de[nrl]?|d[aiou]s?|l[ae]|te[rn]|al|el|bin) )+", re.IGNORECASE)
CONJUNCTION = re.compile(r",? (?:and|AND|&) ")


def given_first(name: str) -> str:
    """Reorders "Family, Given", "Family, Jr., Given" and "Family, Given, Jr."."""
    if "," not in name:
        return name
    family, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if SUFFIX.fullmatch(part)]
    given = [part for part in rest if part not in suffixes]
    return " ".join(filter(None, [*given, family, *suffixes]))


def real_names(names: list[str]) -> list[str]:
    return [name for name in names if name and not NOT_A_NAME.fullmatch(name)]


def authors_of(value: object) -> list[str]:
    """Reads one string of names, a list of names, or a list of objects that describe people."""
    if isinstance(value, str):
        return real_names([given_first(name.strip()) for name in _split(value)])
    return real_names([_person(person) for person in list_of(value)])


def _person(person: object) -> str:
    if isinstance(person, str) and PLAIN_NAME.fullmatch(person):
        return person  # Nearly every name, and names are most of a large import's reading.
    if not isinstance(person, dict):
        return given_first(line_of(person))
    parts = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")
    if name := " ".join(filter(None, (line_of(person.get(part)) for part in parts))):
        return name
    if "lastName" in person:
        return line_of(f"{text_of(person.get('firstName'))} {text_of(person['lastName'])}")
    return line_of(person.get("fullname") or person.get("name") or person.get("literal"))


def _split(text: str) -> list[str]:
    lines = text.strip().splitlines()
    # A spreadsheet cell may hold one name a line; a wrapped list of names has other separators.
    if len(lines) > 1 and not re.search(r"[;,]\s*$|;|\band\b", text, re.MULTILINE):
        text = ";".join(lines)
    text = ET_AL.sub("", line_of(text))
    if re.search("[;|⋅·]", text):
        return [_initials_first(name.strip()) for name in re.split("[;|⋅·]", text)]
    return [name for group in CONJUNCTION.split(text) for name in _split_at_commas(group)]


def _split_at_commas(text: str) -> list[str]:
    """Tells "Ada Okafor, Li Wei" from "Okafor, Ada" and from "Okafor, A., Wei, L."."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    if names := _vancouver(parts):
        return names
    if len(parts) % 2 == 0:
        pairs = list(zip(parts[::2], parts[1::2], strict=True))
        if all(_is_one_name(family, given) for family, given in pairs):
            return [f"{given} {family}" for family, given in pairs]
        if len(pairs) == 1 and " " not in parts[1]:
            return [text]
    return [_initials_first(part) for part in parts]


def _vancouver(parts: list[str]) -> list[str]:
    """PubMed writes "Okafor AB, Wei L.". A lone initial or the stop tells that from "Lin LU"."""
    names = [name for part in parts if (name := VANCOUVER.fullmatch(part))]
    if not names or len(names) < len(parts):
        return []
    several_with_a_lone_initial = len(names) > 1 and any(len(name[2]) == 1 for name in names)
    if not (several_with_a_lone_initial or parts[-1].endswith(".")):
        return []
    return [f"{'. '.join(name[2])}. {name[1]}" for name in names]


def _is_one_name(family: str, given: str) -> bool:
    particle = PARTICLE.match(family)
    core = family[particle.end() :] if particle else family
    return " " not in core or bool(INITIALS.fullmatch(given))


def _initials_first(name: str) -> str:
    """Scopus writes "Okafor A.B.". Without the stops it could be a name in capitals: "Lin LU"."""
    family, _, last = name.rpartition(" ")
    if "," in name or family.isupper() or SUFFIX.fullmatch(last):
        return name
    return f"{last} {family}" if family and TRAILING_INITIALS.fullmatch(last) else name
