"""Loads an edition's papers from icml.cc, neurips.cc or iclr.cc."""

from urllib.parse import urlsplit

from postil.formats.conferences import HOSTS, site_event_record
from postil.formats.headings import Group
from postil.records.problems import Item
from postil.records.record import Skipped
from postil.records.values import Json, checked, line_of, list_of, object_of, text_of
from postil.sources.client import SourceClient
from postil.sources.errors import SourceError

MOST_PAGES = 200


def fetch_edition(client: SourceClient, venue: str, year: int) -> list[Item]:
    stem = f"https://{HOSTS[venue]}/static/virtual/data/{venue.lower()}-{year}"
    events, problems = _events(client, f"{stem}-orals-posters.json")
    rows = _one_row_a_paper(events)
    if not all(row.get("abstract") for row in rows.values()):
        problems += _add_abstracts(client, f"{stem}-abstracts.json", rows)
    edition = Group(venue, year)
    papers = [checked(site_event_record(row, edition), f"event {id}") for id, row in rows.items()]
    return papers + problems


def _events(client: SourceClient, url: str) -> tuple[dict[str, Json], list[Item]]:
    """The rows by id, and a report of any that the site counts but does not hand over."""
    host = urlsplit(url).netloc
    page = object_of(client.json(url))
    count = page.get("count")
    events: dict[str, Json] = {}
    cause = ""
    for _ in range(MOST_PAGES):
        before = len(events)
        events |= {
            text_of(row.get("id")): row for row in map(object_of, list_of(page.get("results")))
        }
        following = text_of(page.get("next"))
        if len(events) == before or not following.startswith(
            (f"http://{host}/", f"https://{host}/")
        ):
            break
        try:
            page = object_of(client.json(following))
        except SourceError as error:
            cause = f": {error.message.removesuffix('.')}"
            break
    if isinstance(count, int) and len(events) < count:
        return events, [Skipped(host, f"it lists {count:,} events but gave {len(events):,}{cause}")]
    return events, []


def _one_row_a_paper(events: dict[str, Json]) -> dict[str, Json]:
    """A paper with a talk has two rows, of which the poster's is the complete one."""
    posters = {id: row for id, row in events.items() if row.get("eventtype") == "Poster"}
    titles = {line_of(row.get("name")).casefold() for row in posters.values()}
    talks = {
        text_of(id) for row in posters.values() for id in list_of(row.get("related_events_ids"))
    }

    def has_poster(id: str, row: Json) -> bool:
        related = map(text_of, list_of(row.get("related_events_ids")))
        is_linked = id in talks or any(other in posters for other in related)
        return is_linked or line_of(row.get("name")).casefold() in titles

    return {id: row for id, row in events.items() if id in posters or not has_poster(id, row)}


def _add_abstracts(client: SourceClient, url: str, rows: dict[str, Json]) -> list[Item]:
    try:
        abstracts = object_of(client.json(url))
    except SourceError as error:
        if any(row.get("abstract") for row in rows.values()):
            return []  # An edition with inline abstracts has no such file.
        return [Skipped("the abstracts", error.message.removesuffix("."))]
    for id, row in rows.items():
        row["abstract"] = row.get("abstract") or abstracts.get(id)
    return []
