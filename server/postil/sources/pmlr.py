"""Loads a volume of the Proceedings of Machine Learning Research."""

import re
from collections.abc import Iterator

import yaml

from postil.formats.bibtex import read_bibtex
from postil.formats.csl import csl_record
from postil.records.identifiers import identify
from postil.records.problems import Item
from postil.records.record import PaperRecord, Skipped
from postil.records.values import checked, web_address
from postil.sources.client import SourceClient
from postil.sources.errors import RefusedError, SourceError

SITE = "https://proceedings.mlr.press"
ICML_VOLUMES = {
    2017: 70,
    2018: 80,
    2019: 97,
    2020: 119,
    2021: 139,
    2022: 162,
    2023: 202,
    2024: 235,
    2025: 267,
    2026: 306,
}
YAML_ENTRY = re.compile(r"^(?=- )", re.MULTILINE)
UNQUOTED_NAME = re.compile(r"^([ -]*(?:given|family):[ ]+)(.+)$", re.MULTILINE)
FORUM_LINK = re.compile(r"openreview\.net/forum\?id=([\w-]+)")


def fetch_edition(client: SourceClient, venue: str, year: int) -> list[Item]:
    known = ICML_VOLUMES.get(year) if venue == "ICML" else None
    items = fetch_volume(client, known or _find_volume(client, venue, year))
    for item in items:
        if isinstance(item, PaperRecord):
            item.venue = venue
    return items


def _find_volume(client: SourceClient, venue: str, year: int) -> int:
    name = re.compile(rf"\b{re.escape(venue)}[ -]?{year}\b", re.IGNORECASE)
    for entry in YAML_ENTRY.split(client.text(f"{SITE}/proceedings.yaml")):
        number = re.search(r"volume: *(\d+)", entry)
        # "Workshop on Pebbles at NeurIPS 2024" is not NeurIPS 2024.
        is_satellite = re.search(rf"(?i)workshop|competition|\bat {re.escape(venue)}", entry)
        if number and name.search(entry) and not is_satellite:
            return int(number[1])
    raise SourceError(f"PMLR lists no volume for {venue} {year}.")


def fetch_volume(client: SourceClient, volume: int) -> list[Item]:
    folder = f"{SITE}/v{volume}/assets/bib"
    try:
        items = list(_from_bibtex(client.text(f"{folder}/bibliography.bib")))
    except RefusedError:
        items = []
    if not any(isinstance(item, PaperRecord) for item in items):
        items = list(_from_yaml(client.text(f"{folder}/citeproc.yaml")))
    forums = _forums(client, volume)
    for item in items:
        if isinstance(item, PaperRecord) and (forum := forums.get(identify(item.url or ""))):
            item.links.append(f"openreview:{forum}")
    return items


def _from_bibtex(text: str) -> Iterator[Item]:
    for item in read_bibtex(text.splitlines(keepends=True)):
        if isinstance(item, Skipped) or item.csl["type"] != "book":
            yield item


def _from_yaml(text: str) -> Iterator[Item]:
    """Entry by entry, since the file is filled in from a template that escapes nothing."""
    for number, entry in enumerate(YAML_ENTRY.split(text)[1:], 1):
        quoted = UNQUOTED_NAME.sub(_quoted_name, entry)
        try:
            [fields] = yaml.safe_load(quoted)
            record = csl_record({"type": "paper-conference", **fields})
        except (yaml.YAMLError, ValueError, TypeError, RecursionError):
            yield Skipped(f"entry {number}", "it is not valid YAML")
        else:
            record.pdf_url = web_address(fields.get("PDF"))
            yield checked(record, f"entry {number}")


def _quoted_name(line: re.Match[str]) -> str:
    name = line[2].strip().replace("'", "''")
    return f"{line[1]}'{name}'"


def _forums(client: SourceClient, volume: int) -> dict[str | None, str]:
    """OpenReview's ids by PMLR's. Only the index has them, and the volume is useful without."""
    try:
        index = client.text(f"{SITE}/v{volume}/")
    except SourceError:
        return {}
    forums: dict[str | None, str] = {}
    for block in index.split('class="paper"')[1:]:
        page = re.search(rf"/v{volume}/([\w-]+)\.html", block)
        forum = FORUM_LINK.search(block)
        if page and forum:
            forums[f"pmlr:v{volume}/{page[1]}"] = forum[1]
    return forums
