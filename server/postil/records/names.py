"""Names in CSL's form: family, given, particles and suffix, or one literal."""

import re
from collections.abc import Iterable

from postil.records.values import line_of, list_of

Name = dict[str, str]

# As pandoc and citeproc write "and others". It only ever ends a list.
OTHERS: Name = {"literal": "others"}
PARTS = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")

AND_OTHERS = re.compile(r"(?:and )?others|et\.? al\.?|\.{3}|…", re.IGNORECASE)
NOT_A_NAME = re.compile(r"anonymous(?: authors?)?|\[?no authors? .*", re.IGNORECASE)
ET_AL = re.compile(r"(?:,? (?:et\.? al\.?|and others)|,? ?(?:…|\.{3}))$", re.IGNORECASE)
PLAIN_NAME = re.compile(r"[A-Za-z.-]+(?: [A-Za-z.-]+)*")
SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|[23][nr]d")
INITIALS = re.compile(r"(?:[^\W\d_a-z]\.[ -]?)+|[A-Z]{1,2}")
TRAILING_INITIALS = re.compile(r"(?:[A-Z]\.-?)+")
VANCOUVER = re.compile(r"(.*[^\W\d_A-Z]) ([A-Z]{1,3})\.?")
PARTICLE = re.compile(r"(?:(?:van|von|de[nrl]?|d[aiou]s?|l[ae]|te[rn]|al|el|bin) )+", re.IGNORECASE)
# After a given name, these start the family name though they have a capital.
CAPITAL_PARTICLES = {"Van", "Von", "De", "Del", "Della", "Di", "Dos", "Da", "La", "Le", "El", "Ter"}
CONJUNCTION = re.compile(r",? (?:and|AND|&) ")
LOOSE_SEPARATOR = re.compile(r"^(?:and|&) |(?:,? (?:and|&)|[,;])$")
AFFILIATION_MARK = re.compile(r" ?[\d*∗†‡§¶¹²³⁰⁴-⁹](?:[ ,]?[\d*∗†‡§¶¹²³⁰⁴-⁹]){0,9}")
ORGANISATION = re.compile(
    r"\b(?:organi[sz]ation|team|universit(?:y|ät|é)|consortium|collaboration|group|committee|inc"
    r"|institute?|association|society|council|agency|foundation|department|ministry|commission"
    r"|cent(?:er|re)|laborator(?:y|ies)|project|contributors|developers|corporation|ltd|gmbh|bureau"
    r"|office|academy|administration|network|initiative|investigators|research|nations|panel)\b",
    re.IGNORECASE,
)
# Chinese, Japanese and Korean, in which the family name comes first.
EAST_ASIAN = re.compile(r"[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")


def display_name(name: Name | str) -> str:
    """As the name stands in `authors`: "Given Family"."""
    if isinstance(name, str):
        return name
    if "literal" in name:
        return name["literal"]
    given, family = name.get("given", ""), surname(name)
    if not given.isascii() and EAST_ASIAN.fullmatch(family + given):
        return family + given
    return " ".join(filter(None, [given, family, name.get("suffix")]))


def display_names(names: Iterable[Name | str]) -> list[str]:
    return [display_name(name) for name in names if name != OTHERS]


def surname(name: Name) -> str:
    """The family name with its particles, or the whole of a literal name."""
    parts = (name.get(part) for part in ("dropping-particle", "non-dropping-particle", "family"))
    joined = "".join(part if part[-1] in "'’-" else f"{part} " for part in parts if part)
    return joined.rstrip() or name.get("literal", "")


def split_name(name: Name | str) -> Name:
    """Guesses the parts of a name that came as one string, "Given Family"."""
    if not isinstance(name, str):
        return name
    words = name.split()
    if len(words) < 2 or "," in name or "and" in words or ORGANISATION.search(name):
        return {"literal": " ".join(words)}
    if EAST_ASIAN.fullmatch("".join(words)):
        return {"literal": " ".join(words)}
    suffix = words.pop() if len(words) > 2 and SUFFIX.fullmatch(words[-1]) else ""
    particles = (
        at for at, word in enumerate(words) if at and (word.islower() or word in CAPITAL_PARTICLES)
    )
    start = next(particles, len(words) - 1)
    return person(" ".join(words[start:]), " ".join(words[:start]), suffix)


def person(family: str, given: str = "", suffix: str = "") -> Name:
    """Words in lower case that start the family name are its particle."""
    words = family.split()
    count = next((at for at, word in enumerate(words[:-1]) if not word.islower()), len(words) - 1)
    parts = {
        "family": " ".join(words[count:]),
        "given": given,
        "non-dropping-particle": " ".join(words[:count]),
        "suffix": suffix,
    }
    return name_from_parts(parts)


def name_from_parts(parts: dict[str, str]) -> Name:
    name = {part: text for part, text in parts.items() if text}
    # Many sources give an organisation as a family name alone.
    if "family" not in name or (len(name) == 1 and " " in name["family"]):
        return {"literal": display_name(name)}
    return name


def inverted_name(text: str) -> Name:
    """Reads "Family, Given", "Family, Jr., Given" and "Family, Given, Jr."."""
    family, *rest = (part.strip() for part in text.split(","))
    suffixes = [part for part in rest if SUFFIX.fullmatch(part)]
    given = [part for part in rest if part and part not in suffixes]
    if not given and suffixes:
        return split_name(" ".join([family, *suffixes]))
    # A single word before the comma may be a person: "Center, Ada".
    if len(given) > 1 or ORGANISATION.search(text if " " in family else " ".join(given)):
        return {"literal": text}
    return person(family, "".join(given), " ".join(suffixes))


def given_first(name: str) -> str:
    return display_name(inverted_name(name)) if "," in name else name


def names_of(value: object) -> list[Name | str]:
    """Reads one string of names, or a list with one name or one object that describes it in each
    item. A name whose parts the source did not mark stays a string."""
    if isinstance(value, str):
        return real_names(_split(value))
    items = list_of(value)
    if items and isinstance(last := items[-1], str) and last.endswith(("al", ".", "…", "others")):
        name, shortened = ET_AL.subn("", last)
        items = [*items[:-1], name, OTHERS] if shortened else items
    return real_names(map(_name_of, items))


def typed_names(lines: list[object]) -> list[object]:
    """The lines of a form. Each should hold one name, but people paste a whole byline."""
    names: list[object] = []
    for line in lines:
        if not isinstance(line, str):
            names.append(line)
            continue
        text = LOOSE_SEPARATOR.sub("", line_of(line))
        parts = [part for part in ET_AL.sub("", text).split(",") if not _is_suffix(part)]
        is_byline = len(parts) > 2 or CONJUNCTION.search(text) or re.search("[;|⋅·]", text)
        names += _split(AFFILIATION_MARK.sub("", text)) if is_byline else [text]
    return names


def _is_suffix(text: str) -> bool:
    return bool(SUFFIX.fullmatch(text.strip()))


def authors_of(value: object) -> list[str]:
    return display_names(names_of(value))


def real_names(names: Iterable[Name | str]) -> list[Name | str]:
    """Without placeholders, and with "et al." and its like as OTHERS."""
    real: list[Name | str] = []
    others = False
    for name in names:
        text = name if isinstance(name, str) else name.get("literal", name.get("family", ""))
        if AND_OTHERS.fullmatch(text):
            others = True
        elif text and not NOT_A_NAME.fullmatch(text):
            real.append(name)
    return [*real, OTHERS] if real and others else real


def _name_of(value: object) -> Name | str:
    if isinstance(value, str) and PLAIN_NAME.fullmatch(value):
        return value  # Without this shortcut, JSON Lines take 11% longer to read.
    if not isinstance(value, dict):
        text = line_of(value)
        return inverted_name(text) if "," in text else text
    if any(value.get(part) for part in PARTS):
        return name_from_parts({part: line_of(value.get(part)) for part in PARTS})
    if "lastName" in value:  # Zotero
        parts = {"family": value["lastName"], "given": value.get("firstName")}
        return name_from_parts({part: line_of(text) for part, text in parts.items()})
    # Zotero and Crossref give only an organisation a "name". Other services give anyone one.
    if "literal" in value or "creatorType" in value or "sequence" in value:
        return {"literal": line_of(value.get("literal") or value.get("name"))}
    return line_of(value.get("fullname") or value.get("name"))


def _split(text: str) -> list[Name | str]:
    lines = text.strip().splitlines()
    # A spreadsheet cell may hold one name a line; a wrapped list of names has other separators.
    if len(lines) > 1 and not re.search(r"[;,]\s*$|;|\band\b", text, re.MULTILINE):
        text = ";".join(lines)
    text, shortened = ET_AL.subn("", line_of(text))
    if re.search("[;|⋅·]", text):
        names = [_initials_last(name.strip()) for name in re.split("[;|⋅·]", text)]
    elif _is_one_organisation(text):
        names = [text]
    else:
        names = [name for group in CONJUNCTION.split(text) for name in _split_at_commas(group)]
    return [*names, OTHERS] if shortened else names


def _is_one_organisation(text: str) -> bool:
    """Tells "Food and Agriculture Organization" from "Ada Okafor and the Moss Consortium"."""
    groups = CONJUNCTION.split(text)
    if "," in text or len(groups) != 2 or not ORGANISATION.search(text):
        return False
    return any(" " not in group for group in groups) or bool(
        re.search(r" (?:of|for|on) ", groups[0])
    )


def _split_at_commas(text: str) -> list[Name | str]:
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
            return [_paired(family, given) for family, given in pairs]
        if len(pairs) == 1 and " " not in parts[1]:
            return [inverted_name(text)]
    return [_initials_last(part) for part in parts]


def _paired(family: str, given: str) -> Name:
    """Either half may end in a suffix."""
    halves = [family.split(), given.split()]
    suffixes = [words.pop() for words in halves if len(words) > 1 and SUFFIX.fullmatch(words[-1])]
    return person(" ".join(halves[0]), " ".join(halves[1]), " ".join(suffixes))


def _vancouver(parts: list[str]) -> list[Name | str]:
    """PubMed writes "Okafor AB, Wei L.". A lone initial or the stop tells that from "Lin LU"."""
    names = [name for part in parts if (name := VANCOUVER.fullmatch(part))]
    if not names or len(names) < len(parts):
        return []
    several_with_a_lone_initial = len(names) > 1 and any(len(name[2]) == 1 for name in names)
    if not (several_with_a_lone_initial or parts[-1].endswith(".")):
        return []
    return [person(name[1], f"{'. '.join(name[2])}.") for name in names]


def _is_one_name(family: str, given: str) -> bool:
    particle = PARTICLE.match(family)
    core = family[particle.end() :] if particle else family
    return " " not in core or bool(INITIALS.fullmatch(given))


def _initials_last(name: str) -> Name | str:
    """Scopus writes "Okafor A.B.". Without the stops it could be a name in capitals: "Lin LU"."""
    if "," in name:
        return inverted_name(name)
    family, _, last = name.rpartition(" ")
    if family and not family.isupper() and TRAILING_INITIALS.fullmatch(last):
        return person(family, last)
    return name
