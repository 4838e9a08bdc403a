"""Reads a paper's title, authors, abstract and own identifiers off its first page."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from postil.files.pdf.hyphens import Spelling
from postil.files.pdf.lines import Line, PageText
from postil.records.identifiers import find_identifiers
from postil_search.text import STOP_WORDS, normalise

_NO_TITLE = re.compile(
    r"(?:(?:the |international )?journal of|proceedings of|(?:ieee|acm) transactions"
    r"|published (?:as|in)|under review|arxiv:|contents lists|https?:|www\.)"
    r"|(?:(?:(?:original|research|review|regular|short) )+(?:article|paper|research)s?"
    r"|articles?|letters?|review|report|preprint|open(?: access)?|abstract)$",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(
    r"(?:(?:A|a(?= b))(?i: ?b ?s ?t ?r ?a ?c ?t)|Summary$|SUMMARY$)(?![a-z])[\s.:—–-]*"
)
_AFTER_ABSTRACT = re.compile(
    r"(?:[1I]\.? ?)?I ?ntroduction$|1\.? [A-Z][^.,]{2,50}$|(?:Key ?words|Index Terms)\b"
    r"|CCS Concepts|ACM Reference Format|©",
    re.IGNORECASE,
)
_INSTITUTION = re.compile(
    r"universi|institut|department|dept\b|school|college|facult|laborator|\blabs?\b|research"
    r"|cent(?:er|re)|united (?:states|kingdom)"
    r"|academy|hospital|scien|technolog|engineering|\b(?:inc|ltd|corp|corporation|gmbh|(?-i:AI|USA|UK))\b"
    r"|google|deepmind|microsoft|amazon|\b(?:editors?|corresponding|anonymous|member|fellow|ieee)\b"
    r"|received|accepted|published|contribution|review",
    re.IGNORECASE,
)
_PARTICLES = {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la"}
_PARTICLES |= {"le", "ten", "ter", "van", "von", "zu"}
_NAME_PART = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’-])*")
_MARKS = "*∗⋆†‡§¶"
_STAMP = re.compile(r"arXiv:\S+v\d+ \[[\w.-]+\] \d{1,2} \w{3} (\d{4})")
# What a publisher prints around a paper's own DOI.
_IMPRINT = re.compile(
    r"©|\bIS[SB]N\b|all rights reserved|digital object identifier"
    r"|\b(?:received|accepted)\b.{0,20}\d{4}",
    re.IGNORECASE,
)
_CITING = re.compile(
    r"\b(?:see|version|appear\w*|extend\w*|data\w*|code|available at|et al)\b", re.I
)
_LONGEST_TITLE, _LONGEST_ABSTRACT = 400, 5000  # characters
_MOST_LINES = 300


@dataclass
class FirstPage:
    title: str | None = None
    authors: list[str] = field(default_factory=list)
    abstract: str | None = None
    # From the stamp that arXiv puts in the margin. An id in the text may be any paper's.
    arxiv: str | None = None
    year: int | None = None
    doi: str | None = None


def read_first_page(
    lines: list[Line], page: PageText, spelling: Spelling, stated_title: str
) -> FirstPage:
    """`stated_title` is the one in the file's properties, which is often that of a template."""
    found = FirstPage()
    for line in lines:
        if not line.is_upright and (stamp := _STAMP.fullmatch(line.text)):
            found.arxiv, found.year = next(iter(find_identifiers(line.text)), None), int(stamp[1])
    lines = [line for line in lines if line.is_upright and line.characters]
    lines = page.without_figures(lines)[:_MOST_LINES]
    title = _title_lines(lines)
    if not title:
        return found
    printed = spelling.in_one_line(_without_footnote_mark(line, page) for line in title)
    if subtitle := _subtitle(title[-1], lines, page):
        printed, title = f"{printed}: {subtitle.text}", [*title, subtitle]
    found.title = _in_usual_case(printed, stated_title, lines)[:_LONGEST_TITLE]
    below = [line for line in lines if line.baseline < title[-1].baseline - 1]
    abstract = _abstract_lines(below)
    text = _ABSTRACT.sub("", spelling.in_one_line(line.text for line in abstract), count=1)
    found.abstract = text[:_LONGEST_ABSTRACT] or None
    head = takewhile(lambda line: not _ends_head(line) and line not in abstract, below)
    found.authors = list(dict.fromkeys(_authors(list(head), page)))
    found.doi = _own_doi(lines, title[0])
    return found


def _title_lines(lines: list[Line]) -> list[Line]:
    """The largest type above the abstract, and the lines that run on from it."""
    lines = sorted(lines, key=lambda line: -line.baseline)
    head = list(takewhile(lambda line: not _ABSTRACT.fullmatch(line.text), lines))
    # A publisher's banner has the journal's name in large type, just above its address.
    banner = [place for place, line in enumerate(head[:8]) if "journal homepage" in line.text]
    head = head[max(banner, default=-1) + 1 :][:25]
    possible = [
        line
        for line in head
        if sum(map(str.isalpha, line.text)) > 2 and not _NO_TITLE.match(line.text)
    ]
    if not possible:
        return []
    largest = max(line.size for line in possible)
    first = next(line for line in possible if _is_as_large(line, largest))
    title = [first]
    for line in head[head.index(first) + 1 :]:
        last = title[-1]
        if last.baseline - line.baseline < 0.5 * last.size or not last.is_above(line):
            continue  # A footnote's mark, or something beside the title.
        is_subtitle = last.text.endswith(":") and line.size > 0.65 * largest
        is_alike = _is_as_large(line, largest) and line.text.isupper() >= first.text.isupper()
        if last.baseline - line.baseline > 2 * largest or not (is_alike or is_subtitle):
            break
        title.append(line)
    sizes = Counter[int]()
    for line in lines:
        sizes[round(line.size)] += len(line.text)
    stands_out = largest > sizes.most_common(1)[0][0] + 0.5 or len(title) < 4
    return title if stands_out else []


def _subtitle(last: Line, lines: list[Line], page: PageText) -> Line | None:
    """A phrase in smaller type, which is nearer to the title than to the names under it."""
    below = sorted(filter(last.is_above, lines), key=lambda line: -line.baseline)
    if len(below) < 2:
        return None
    line, following = below[:2]
    gap = last.baseline - line.baseline
    is_attached = gap < 1.5 * last.size and 1.5 * gap < line.baseline - following.baseline
    is_phrase = line.text[0].isupper() and re.search(r" (?!and )[a-z]+ ", line.text)
    is_byline = _INSTITUTION.search(line.text) or any(map(_is_name, _names(line, page)))
    is_large = line.size > max(0.65 * last.size, following.size)
    return line if is_attached and is_large and is_phrase and not is_byline else None


def _is_as_large(line: Line, size: float) -> bool:
    """Small capitals are four fifths of their type's size."""
    return line.size > (0.78 if line.text.isupper() else 0.95) * size


def _without_footnote_mark(line: Line, page: PageText) -> str:
    """A raised number is a mark after a word, and part of the title after a letter, as in "R2"."""
    text, plain = line.text.rstrip(_MARKS + " "), " ".join(page.cells(line))
    return (
        plain
        if re.search(r"[a-z?]{4}$", plain) and re.fullmatch(re.escape(plain) + r" ?\d", text)
        else text
    )


def _in_usual_case(title: str, stated: str, lines: list[Line]) -> str:
    if not title.isupper():
        return title
    if normalise(stated) == normalise(title):
        return " ".join(stated.split())
    # The running text shows which words are acronyms.
    prose = " ".join(line.text for line in lines if not line.text.isupper())
    usual: dict[str, str] = {
        word.upper(): word for word, _ in reversed(Counter(re.findall(r"\w+", prose)).most_common())
    }

    def recased(found: re.Match[str]) -> str:
        word = usual.get(found[0]) or found[0].lower()
        before = title[: found.start()].rstrip()
        if before.endswith(("'", "’")) or (word.lower() in STOP_WORDS and before[-1:] not in ":?"):
            return word.lower()
        return word.capitalize() if word.islower() else word

    return re.sub(r"\w+", recased, title)


def _ends_head(line: Line) -> bool:
    return bool(_ABSTRACT.match(line.text) or _AFTER_ABSTRACT.match(line.text))


def _abstract_lines(lines: list[Line]) -> list[Line]:
    start = next((place for place, line in enumerate(lines) if _ABSTRACT.match(line.text)), None)
    if start is None:  # Some journals print it with no heading, as the first paragraph.
        head = takewhile(lambda line: not _ends_head(line), lines)
        start = next((place for place, line in enumerate(head) if _is_prose(line.text)), None)
    if start is None:
        return []
    found, last = [lines[start]], lines[start]
    for line in lines[start + 1 :]:
        gap = last.baseline - line.baseline
        if _ABSTRACT.fullmatch(last.text) and not _AFTER_ABSTRACT.match(line.text):
            found.append(last := line)
            continue
        if abs(gap) < last.size:  # A part of a formula in the same row.
            found.append(line)
            continue
        is_paragraph_end = last.text.endswith(".") and gap > 1.4 * last.size
        is_other_type = abs(line.size - last.size) > 0.4 and len(line.text) > 10
        if _AFTER_ABSTRACT.match(line.text) and (last.text.endswith(".") or gap > 1.4 * last.size):
            break
        if not 0 < gap < 2.4 * last.size or (is_paragraph_end and is_other_type):
            break
        found.append(last := line)
    return found


def _is_prose(text: str) -> bool:
    words = text.split()
    return len(words) > 6 and sum(word.islower() and word.isalpha() for word in words) > 0.6 * len(
        words
    )


def _authors(head: list[Line], page: PageText) -> Iterator[str]:
    """Names are in one size of type. Addresses may be too, and then their words give them away."""
    rows = [(line, _names(line, page)) for line in head]
    first = next((line for line, names in rows if any(map(_is_name, names))), None)
    if first is None:
        return
    # An e-mail address beside a name is in other type, and then every name has one.
    levels = {round(line.baseline) for line in head if "@" in line.text}
    carried = ""
    for line, names in rows:
        is_alike = abs(line.size - first.size) < 0.3 and round(first.baseline) not in levels
        if not is_alike and round(line.baseline) not in levels:
            continue
        if carried and names and not _is_name(names[0]):  # A name that broke at the line's end.
            names = [f"{carried} {names[0]}", *names[1:]]
        carried = names[-1] if len(names) > 1 and " " not in names[-1] else ""
        if page.font(line) == page.font(first):
            yield from (
                name.title() if name.isupper() else name for name in filter(_is_name, names)
            )


def _names(line: Line, page: PageText) -> list[str]:
    """What may be names in it. An affiliation starts with its number, or names an institution."""
    if not line.text[0].isalpha():
        return []
    text = re.sub(r"\([^)]*\)|\S+@\S+", ",", " , ".join(page.cells(line)))
    parts = [part.strip() for part in re.split(rf"[,;·•&\d{_MARKS}]|\b(?:and|AND)\b", text)]
    parts = [part for part in parts if part and not re.search(r"\b(?:IEEE|Member|Fellow)\b", part)]
    return list(takewhile(lambda part: not _INSTITUTION.search(part) and ":" not in part, parts))


def _is_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= 5 and all(
        _NAME_PART.fullmatch(word) and (not word.islower() or word in _PARTICLES) for word in words
    )


def _own_doi(lines: list[Line], title: Line) -> str | None:
    """One in the page's heading or in the publisher's imprint. Any other may be a citation."""
    own: set[str] = set()
    for before, line in pairwise([lines[0], *lines]):
        around = f"{before.text} {line.text}"
        if (line.baseline > title.baseline or _IMPRINT.search(around)) and not _CITING.search(
            around
        ):
            own.update(one for one in find_identifiers(line.text) if one.startswith("doi:"))
    return own.pop() if len(own) == 1 else None
