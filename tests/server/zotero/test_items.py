"""A paper as the item that Zotero gets."""

import pytest

from postil.exports.item import Item
from postil.formats.zotero.library import ZoteroItem, ZoteroLibrary
from postil.records.csl import from_csl, to_csl
from postil.zotero.items import new_item, type_of
from tests.support.zotero_api import blank_item, creator_types

WORK = {
    "title": "Moss on <i>North</i> Walls",
    "author": [{"family": "Okafor", "given": "Ada"}, {"literal": "Moss Watch"}],
    "issued": {"date-parts": [[2015, 2, 1]]},
    "DOI": "10.1000/moss",
    "URL": "https://example.org/moss",
}


def item_for(csl, *links):
    record = from_csl(csl)
    record.links += links
    kind = type_of(paper := Item("", record))
    return new_item(paper, blank_item(kind), creator_types(kind))


@pytest.mark.parametrize(
    "details",
    [
        {"type": "article-journal", "container-title": "Bryology", "issue": "6", "page": "1-8"},
        {"type": "paper-conference", "container-title": "Proceedings of Moss", "publisher": "ACM"},
        {"type": "chapter", "container-title": "Stone", "editor": [{"literal": "Fern Club"}]},
        {"type": "book", "publisher": "Fern Press", "edition": "2", "ISBN": "9780000000002"},
        {"type": "thesis", "publisher": "Tromsø University", "genre": "PhD thesis"},
        {"type": "report", "publisher": "Moss Watch", "number": "TR-7"},
        {"type": "software", "version": "1.2"},
    ],
    ids=lambda details: details["type"],
)
def test_it_has_only_its_types_fields_and_reads_back_as_the_same_citation(details):
    item = item_for(WORK | details)
    assert item.keys() <= blank_item(item["itemType"]).keys()
    (record,) = ZoteroLibrary(items=[ZoteroItem(item)]).records()
    assert (to_csl(record, record.links), record.notes) == (WORK | details, [])


def test_an_arxiv_id_and_names_go_where_zotero_keeps_them():
    names = [
        {"family": "Berg", "non-dropping-particle": "van den", "given": "Li", "suffix": "Jr."},
        {"literal": "others"},
    ]
    preprint = item_for({"type": "article", "title": "Moss", "author": names}, "arxiv:2401.00001")
    assert (preprint["archiveID"], preprint["url"]) == (
        "arXiv:2401.00001",
        "https://arxiv.org/abs/2401.00001",
    )
    assert preprint["creators"] == [
        {"creatorType": "author", "firstName": "Li, Jr.", "lastName": "van den Berg"}
    ]
    published = item_for({"type": "paper-conference", "title": "Moss"}, "arxiv:2401.00001")
    assert published["extra"] == "arXiv: 2401.00001"
