"""One Markdown file a paper, with front matter, highlights and notes, as Obsidian likes it."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

import yaml

from postil.exports.file_names import safe_file_name
from postil.exports.item import ExportedNote, Item
from postil.exports.text_fragment import link_to_quote
from postil.formats.latex import MATH

DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)  # Not every build has the fast one.
# Obsidian renders HTML, so outside code and formulas "<anonymized>" would vanish.
CODE_OR_TAG = re.compile(
    rf"(```.*?```|`[^`\n]+`|{MATH}|<https?://[^\s<>]+>)|<(?=[A-Za-z/!?])", re.S
)


def write_vault(items: list[Item]) -> bytes:
    names = [safe_file_name(item.label) for item in items]
    counts = Counter(name.casefold() for name in names)
    used: Counter[str] = Counter()
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for item, name in zip(items, names, strict=True):
            if counts[name.casefold()] > 1:
                name += f" ({safe_file_name(item.key)})"
            used[name.casefold()] += 1
            repeat = used[name.casefold()]  # Two keys may differ only in a forbidden character.
            archive.writestr(f"{name}{f' {repeat}' if repeat > 1 else ''}.md", page(item))
    return output.getvalue()


def page(item: Item) -> str:
    return f"---\n{dump_properties(properties(item))}---\n\n{body(item)}\n"


def body(item: Item) -> str:
    parts = [f"# {_text(' '.join(item.label.split()))}"]
    if item.paper.abstract:
        parts += ["## Abstract", _text(item.paper.abstract)]
    if item.remark:
        parts += ["## Remark", _text(item.remark)]
    if item.notes:
        parts += ["## Notes", "\n\n---\n\n".join(_threads(item.notes))]
    return "\n\n".join(parts)


def properties(item: Item) -> dict[str, Any]:
    paper = item.paper
    known = {
        "title": paper.title,
        "authors": list(paper.authors),
        "venue": paper.venue,
        "year": paper.year,
        "citekey": item.key,
        "aliases": [item.key],
        "doi": item.identifier("doi"),
        "arxiv": item.identifier("arxiv"),
        "url": item.url,
        "pdf": paper.pdf_url,
        "postil": item.page,
        "status": item.status,
        "tags": _tags(item.tags),
    }
    return {name: value for name, value in known.items() if value}


def dump_properties(values: Mapping[str, Any]) -> str:
    return yaml.dump(values, Dumper=DUMPER, allow_unicode=True, sort_keys=False, width=10_000)


def _threads(notes: list[ExportedNote]) -> Iterator[str]:
    """Each note with the replies under it. A reply whose note is gone stands by itself."""
    threads: dict[str, list[str]] = {}
    ids = {note.id for note in notes}
    thread_of: dict[str, str] = {}
    for note in sorted(notes, key=lambda note: note.parent_id in ids):
        root = thread_of[note.id] = thread_of.get(note.parent_id or "", note.id)
        text = _note(note)
        threads.setdefault(root, []).append(
            text if root == note.id else _quoted(f"[!note] Reply\n{text}")
        )
    return map("\n\n".join, threads.values())


def _note(note: ExportedNote) -> str:
    exact = " ".join(note.quote["exact"].split()) if note.quote else ""
    source = _source(note)
    highlight = _quoted(f"[!quote] {source}\n{_text(exact)}") if exact else source
    place = f" in {note.team}" if note.team else ""
    byline = _text(f"— {note.author}{place}, {note.created_at:%Y-%m-%d}")
    footer = " ".join([byline, *(f"#{tag}" for tag in _tags(note.tags))])
    return "\n\n".join(filter(None, [highlight, _text(note.body), footer]))


def _source(note: ExportedNote) -> str:
    match note.source:
        case {"type": "abstract"}:
            label = "Abstract"
        case {"type": "pdf", "page": page}:
            label = f"PDF, page {page}"
        case {"type": "web", "url": url, **rest}:
            host = re.sub(r"^https?://(?:www\.)?|[/?#].*", "", url)
            label = " · ".join(filter(None, [host, *str(rest.get("title", "")).splitlines()]))
            escaped = re.sub(r"[\\\[\]<`*_$]", r"\\\g<0>", label)
            link = quote(link_to_quote(url, note.quote), safe="%/:?#@!$&'*+,;=[]")
            return f"[{escaped}]({link})"
        case _:
            label = "Highlight" if note.quote and note.link else ""
    return f"[{label}]({note.link})" if label and note.link else label


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _text(text: str) -> str:
    return CODE_OR_TAG.sub(lambda found: found[1] or "&lt;", text.strip())


def _tags(tags: list[str]) -> list[str]:
    """Obsidian's tags hold only letters, digits, "_", "-" and "/"."""
    return [safe for tag in tags if (safe := re.sub(r"[^\w/]+", "-", tag).strip("-"))]
