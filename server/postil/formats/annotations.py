"""Reads Hypothesis annotations and W3C Web Annotations, each as a page with a note on it."""

from collections.abc import Iterator

from postil.formats.markup import as_markdown
from postil.records import values
from postil.records.identifiers import identify
from postil.records.names import authors_of
from postil.records.record import NoteRecord, PaperRecord
from postil.records.values import UNSTORABLE, Json, list_of, object_of, text_of, web_address

NO_TARGET = "its target is not a web address or a paper's id"


def is_hypothesis(annotation: Json) -> bool:
    return "uri" in annotation and not {"target", "user", "text"}.isdisjoint(annotation)


def is_web_annotation(annotation: Json) -> bool:
    kinds = list_of(annotation.get("type") or annotation.get("@type"))
    return "Annotation" in kinds or "oa:Annotation" in kinds or "motivation" in annotation


def hypothesis_record(annotation: Json) -> PaperRecord | str:
    document = object_of(annotation.get("document"))
    highwire = object_of(document.get("highwire"))
    target = next(map(object_of, list_of(annotation.get("target"))), {})
    # A PDF's uri may be a fingerprint or a local path, with its address among the links.
    addresses = [annotation.get("uri"), target.get("source")]
    addresses += [object_of(link).get("href") for link in list_of(document.get("link"))]
    record = _page(addresses)
    record.title = values.line_of(highwire.get("title") or document.get("title")) or None
    record.authors = authors_of(highwire.get("author"))
    record.links += values.doi_links(highwire.get("doi"))
    note = NoteRecord(
        body=text_of(annotation.get("text")),
        tags=values.tags_of(annotation.get("tags")),
        quote=_quote(target.get("selector")),
        created_at=values.time_of(annotation.get("created")),
        updated_at=values.time_of(annotation.get("updated")),
        source_id=text_of(annotation.get("id")) or None,
    )
    return _with_note(record, note)


def web_annotation_record(annotation: Json) -> PaperRecord | str:
    targets = list(_resources(annotation.get("target")))
    target = targets[0] if targets else {}
    source = object_of(target.get("source"))
    record = _page([_address(target)])
    record.title = values.line_of(source.get("label") or target.get("label")) or None
    bodies = list(_resources(annotation.get("body")))
    texts, tags = _texts_and_tags(annotation, bodies)
    if others := values.distinct(map(web_address, map(_address, targets[1:]))):
        texts.append("Also on: " + ", ".join(others))
    dates = [annotation.get("created"), *(body.get("created") for body in bodies)]
    changes = [annotation.get("modified"), *(body.get("modified") for body in bodies)]
    note = NoteRecord(
        body="\n\n".join(values.distinct(texts)),
        tags=values.distinct(tags),
        quote=_quote(target.get("selector")),
        created_at=values.time_of([*filter(None, [*dates, *changes, annotation.get("generated")])]),
        updated_at=values.time_of([*filter(None, changes)]),
        source_id=text_of(annotation.get("id") or annotation.get("@id")) or None,
    )
    return _with_note(record, note)


def _resources(value: object) -> Iterator[Json]:
    """Bodies or targets, whether they are given as addresses, objects, lists or choices."""
    for resource in list_of(value):
        if isinstance(resource, str):
            yield {"id": resource}
        elif isinstance(resource, dict) and "items" in resource:
            items = list_of(resource["items"])
            yield from _resources(items[:1] if resource.get("type") == "Choice" else items)
        elif isinstance(resource, dict):
            yield resource


def _address(resource: Json) -> str:
    source = resource.get("source") or resource.get("id")
    return text_of(source.get("id") if isinstance(source, dict) else source)


def _texts_and_tags(annotation: Json, bodies: list[Json]) -> tuple[list[str], list[str]]:
    texts, tags = [text_of(annotation.get("bodyValue"))], []
    for body in bodies:
        value = text_of(body.get("value"))
        if value and "tagging" in list_of(body.get("purpose") or annotation.get("motivation")):
            tags.append(values.line_of(value))
        elif value:
            texts.append(as_markdown(value) if body.get("format") == "text/html" else value)
        else:  # A body that lies elsewhere is never fetched; the note links to it.
            texts.append(web_address(_address(body)) or "")
    return texts, tags


def _quote(selectors: object) -> dict[str, str] | None:
    for selector in _resources(selectors):
        if text_of(selector.get("exact")):
            parts = {part: selector.get(part) for part in ("exact", "prefix", "suffix")}
            return {
                part: UNSTORABLE.sub("", text) if isinstance(text, str) else text_of(text)
                for part, text in parts.items()
            }
        if refined := _quote(selector.get("refinedBy")):
            return refined
    return None


def _page(addresses: list[object]) -> PaperRecord:
    """The first address that identifies anything. The others may be a whole site's feed or icon."""
    link = next(filter(identify, map(text_of, addresses)), "")
    url = web_address(link)
    links = [link] if link and not url else []
    return PaperRecord(url=url, links=links, is_annotation=True)


def _with_note(record: PaperRecord, note: NoteRecord) -> PaperRecord | str:
    if not (record.url or record.links or record.title):
        return NO_TARGET
    if note.body or note.quote or note.tags:
        record.notes.append(note)
    return record
