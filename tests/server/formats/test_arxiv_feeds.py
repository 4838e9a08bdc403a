import pytest

from postil import formats
from tests.support.data import real_data

SPACES = 'xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:dc="http://purl.org/dc/elements/1.1/"'
ANNOUNCED = r"""<title>Moss</title><arxiv:announce_type>replace</arxiv:announce_type>
<arxiv:DOI>10.5555/moss</arxiv:DOI><dc:creator>Zo\"e Okafor (Fen, UK), Li Wei</dc:creator>"""
ABSTRACT = "arXiv:2403.00001v2 Announce Type: replace\nAbstract: It grows."
FEEDS = {
    "atom": f"""<feed {SPACES}><title>New</title><entry><id>oai:arXiv.org:2403.00001v2</id>
        {ANNOUNCED}<summary>{ABSTRACT}</summary><published>2026-01-02</published></entry></feed>""",
    "rss": f"""<rss {SPACES}><channel><title>New</title><item>{ANNOUNCED}
        <guid>oai:arXiv.org:2403.00001v2</guid><description>{ABSTRACT}</description>
        </item></channel></rss>""",
    "oai": """<OAI-PMH><GetRecord><record><metadata><arXiv><id>2403.00001</id>
        <created>2024-03-01</created><title>Moss</title><abstract>It grows.</abstract>
        <doi>10.5555/moss, 10.5555/erratum</doi><authors>
        <author><keyname>Okafor</keyname><forenames>Zoë</forenames></author>
        <author><keyname>Wei</keyname><forenames>Li</forenames></author>
        </authors></arXiv></metadata></record></GetRecord></OAI-PMH>""",
}


@pytest.mark.parametrize("kind", FEEDS)
def test_a_feed_gives_the_authors_the_doi_a_clean_abstract_and_the_papers_own_year(read_one, kind):
    record = read_one(FEEDS[kind])
    assert (record.title, record.abstract, record.year) == ("Moss", "It grows.", 2024)
    assert record.authors == ["Zoë Okafor", "Li Wei"]
    assert record.links == ["arxiv:2403.00001", "doi:10.5555/moss"]


def test_the_real_feeds_are_read_whole():
    paths = real_data("formats/arxiv-feeds").iterdir()
    records = [record for path in paths for record in formats.read(path, path.name).records]
    assert sorted(len(record.authors) for record in records) == [1, 3, 3, 3, 5, 5, 6]
    assert sum(link.startswith("doi:") for record in records for link in record.links) == 4
    assert not any("Announce" in record.abstract for record in records)
