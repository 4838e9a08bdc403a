"""Reads plain text or Markdown: abstracts with or without titles, and lists of URLs or ids."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from postil.formats.columns import fields_of, flat_record
from postil.formats.headings import Group, group_of
from postil.formats.text_blocks import LONGEST_TITLE, Block, linked, read_blocks
from postil.records.identifiers import find_identifiers
from postil.records.problems import Item
from postil.records.record import PaperRecord, Skipped
from postil.records.values import checked, web_address

FEWEST_ABSTRACT_CHARACTERS = 60
FEWEST_TITLE_WORDS = 3
# More paragraphs than this under one heading are so many papers, not one long abstract.
MOST_PARAGRAPHS = 3
LONGEST_CITATION = 500
# It opens with "A. Okafor,", "Okafor, A.," or three names, and has a year.
_NAME = r"[A-Z][\w'’-]+"
CITATION = re.compile(
    rf"""(?: (?:[A-Z]\.[ -]?){{1,3}}{_NAME}(?:[,.]|\ and\ |\ et\ al)
           | {_NAME},\ (?:[A-Z]\.[ -]?){{1,3}}(?:[,(&]|et\ al|and\ )
           | (?:{_NAME}\ {_NAME},\ ){{2}}(?:and\ )?{_NAME}\ {_NAME}[,.]
        ).*\b(?:19|20)\d\d\b""",
    re.VERBOSE,
)


@dataclass
class Section:
    """A heading that may be a paper's title, with what has followed it."""

    heading: Block
    fields: dict[str, str] = field(default_factory=dict)
    paragraphs: list[Block] = field(default_factory=list)

    @property
    def is_one_paper(self) -> bool:
        subheading = len(self.heading.label) > 1
        if not self.fields and self.paragraphs and _is_citation(self.paragraphs[0].text):
            return False
        if self.fields or (subheading and self.paragraphs):
            return len(self.paragraphs) <= MOST_PARAGRAPHS
        return len(self.paragraphs) == 1


def read_plain_text(lines: Iterable[str]) -> Iterator[Item]:
    reader = _Reader()
    for block in read_blocks(lines):
        yield from reader.take(block)
    yield from reader.close_section()


class _Reader:
    def __init__(self) -> None:
        self.group = Group()
        self.section: Section | None = None

    def take(self, block: Block) -> Iterator[Item]:
        if block.kind == "field":
            yield from self._take_field(block)
        elif block.kind == "heading":
            yield from self._take_heading(block)
        elif block.kind == "item":
            yield from self._take_item(block)
        elif self.section is None:
            yield self._untitled(block)
        else:
            self.section.paragraphs.append(block)
            if len(self.section.paragraphs) > MOST_PARAGRAPHS:
                yield from self.close_section()

    def _take_heading(self, block: Block) -> Iterator[Item]:
        section = self.section
        if block.text.lower() == "abstract":
            return
        if section and not section.paragraphs and not block.label and _is_byline(block.text):
            section.fields.setdefault("authors", block.text.strip("*_"))
            return
        yield from self.close_section()
        if (group := group_of(block.text)) is None:
            self.section = Section(block)
            if link := linked(block.text):
                self.section.fields = {"title": link[0], **_link_field(link[1])}
        elif group != Group():
            self.group = group

    def _take_field(self, block: Block) -> Iterator[Item]:
        if block.label == "abstract":
            if self.section and self.section.paragraphs:
                yield from self.close_section()
            if block.text:
                yield from self.take(block._replace(kind="paragraph"))
            return
        if block.label == "title":
            yield from self.close_section()
        self.section = self.section or Section(block._replace(text="", label=""))
        self.section.fields[block.label] = block.text

    def _take_item(self, block: Block) -> Iterator[Item]:
        section = self.section
        # A lone link under an abstract or a byline is that paper's; under a heading it is a list.
        described = section and (section.fields or section.paragraphs) and section.is_one_paper
        if section and described and not block.text and "url" not in section.fields:
            section.fields |= _link_field(block.label)
            return
        yield from self.close_section()
        if not block.label and _is_citation(block.text):
            yield _cited(block)
        elif block.label or len(block.text.split()) >= FEWEST_TITLE_WORDS:
            yield self._paper({"title": block.text, **_link_field(block.label)}, block)
        else:
            yield Skipped(f"line {block.line}", f"“{block.text}” is not a URL, an id or a title")

    def close_section(self) -> Iterator[Item]:
        section, self.section = self.section, None
        if section is None:
            return
        heading, paragraphs = section.heading, section.paragraphs
        if section.is_one_paper or section.fields:
            own = paragraphs if section.is_one_paper else paragraphs[:1]
            abstract = "\n\n".join(paragraph.text for paragraph in own)
            yield self._paper(
                {"title": heading.text, "abstract": abstract, **section.fields}, heading
            )
            paragraphs = paragraphs[len(own) :]
        elif not paragraphs and not heading.label:
            reason = f"“{heading.text}” is not a URL or an id, and no abstract follows it"
            yield Skipped(f"line {heading.line}", reason)
        yield from map(self._untitled, paragraphs)

    def _untitled(self, paragraph: Block) -> Item:
        if len(paragraph.text) < FEWEST_ABSTRACT_CHARACTERS:
            return Skipped(f"line {paragraph.line}", "it is too short to be an abstract")
        if _is_citation(paragraph.text):
            return _cited(paragraph)
        return self._paper({"abstract": paragraph.text}, paragraph)

    def _paper(self, fields: dict[str, str], block: Block) -> Item:
        record: PaperRecord = flat_record(fields_of(fields))
        record.venue = record.venue or self.group.venue
        record.year = record.year or self.group.year
        return checked(record, f"line {block.line}")


def _is_citation(text: str) -> bool:
    return len(text) <= LONGEST_CITATION and CITATION.match(text) is not None


def _cited(paragraph: Block) -> Item:
    """An entry of a reference list is not an abstract, but it may give the paper's id."""
    where = f"line {paragraph.line}"
    if links := find_identifiers(paragraph.text):
        return checked(PaperRecord(links=links), where)
    return Skipped(where, "it is a citation with no id or URL; paste it into a list to look it up")


def _link_field(link: str) -> dict[str, str]:
    return {"url" if web_address(link) else "identifiers": link}


def _is_byline(text: str) -> bool:
    """Whether a line is a few capitalised names between commas."""
    names = text.strip("*_").replace(" and ", ",").replace(";", ",").split(",")
    people = [name.split() for name in names if name.strip()]
    return (
        len(people) > 1
        and len(text) <= LONGEST_TITLE
        and all(2 <= len(words) <= 4 and words[-1][0].isupper() for words in people)
    )
