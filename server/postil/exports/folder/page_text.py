"""A page as it is on disk: Postil's marked block, amid whatever the person wrote."""

import re
from dataclasses import dataclass

from postil.core.ids import digest
from postil.exports.folder import properties
from postil.exports.folder.properties import Properties
from postil.exports.markdown import dump_properties

# The opening marker has the paper's id, and a checksum of the text that Postil put under it.
_BEGIN = re.compile(r"^\ufeff?<!-- postil:begin ([\w-]+) (\w+) -->[ \t]*(\r?\n)", re.M)
_END = re.compile(r"^<!-- postil:end -->", re.M)
_LIKE_A_MARKER = re.compile(r"^(?=\ufeff?<!-- postil:)", re.M)
_MOVED = "## Moved out of Postil's block"
_BOM = "\ufeff"


class PageError(Exception):
    pass


def paper_id_in(text: str) -> str | None:
    found = _BEGIN.search(text)
    return found[1] if found else None


def new_page(paper_id: str, front_matter: Properties, body: str) -> str:
    return f"---\n{dump_properties(front_matter)}---\n\n{_block(paper_id, body)}\n"


@dataclass(frozen=True)
class PageText:
    bom: str
    head: str
    block: str  # with its markers
    tail: str
    paper_id: str
    checksum: str
    body: str
    newline: str

    @classmethod
    def parse(cls, whole: str) -> "PageText":
        text = whole.removeprefix(_BOM)
        begin = _BEGIN.search(text)
        end = begin and _END.search(text, begin.end())
        if not begin or not end:
            raise PageError("It lacks the line <!-- postil:end -->. Put that back.")
        if _BEGIN.search(text, begin.end()):
            raise PageError("It has two of Postil's blocks. Keep one to a page.")
        return cls(
            bom=whole[: len(whole) - len(text)],
            head=text[: begin.start()],
            block=text[begin.start() : end.end()],
            tail=text[end.end() :],
            paper_id=begin[1],
            checksum=begin[2],
            body=text[begin.end() : end.start()],
            newline=begin[3],
        )

    @property
    def is_block_edited(self) -> bool:
        return not self.checksum.startswith(_checksum_of_words(self.body))

    def is_all_postils(self, written: Properties) -> bool:
        """Whether deleting the page would lose nothing that the person wrote."""
        present, rest = properties.split(self.head)
        has_comment = self.head.count("#") > dump_properties(written).count("#")
        is_added_to = (rest + self.tail).strip() or has_comment or self.is_block_edited
        return present == written and not is_added_to

    def updated(self, paper_id: str, before: Properties, after: Properties, body: str) -> str:
        head = properties.update(self.head, before, after, self.newline)
        block = self.block
        if (paper_id, _checksum(body)) != (self.paper_id, self.checksum):
            block = (_block(paper_id, body) + self._own_lines(body)).replace("\n", self.newline)
        return self.bom + head + block + self.tail

    def _own_lines(self, body: str) -> str:
        """What the person may have typed inside the block: each line that the new text lacks."""
        if not self.is_block_edited:
            return ""
        staying = {"", *(line.strip() for line in body.splitlines())}
        lines = [line for line in self.body.splitlines() if line.strip() not in staying]
        return "\n\n".join(["", _MOVED, "\n".join(lines)]) if lines else ""


def _block(paper_id: str, body: str) -> str:
    text = _LIKE_A_MARKER.sub(" ", re.sub(r"\r\n?", "\n", body))  # A note may quote one in code.
    return f"<!-- postil:begin {paper_id} {_checksum(body)} -->\n\n{text}\n\n<!-- postil:end -->"


def _checksum(body: str) -> str:
    return _checksum_of_words(body) + digest(body)[:8]


def _checksum_of_words(body: str) -> str:
    """Without white space, which editors and git change unasked."""
    return digest("".join(body.split()))[:8]
