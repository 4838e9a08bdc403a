"""The button that asks arXiv and Crossref, against stand-ins for both."""

from playwright.sync_api import expect

from tests.support.format_samples import PAPERS, TITLES, atom_entry, atom_feed, crossref_work
from tests.support.forms import assert_sound, press
from tests.support.services import Reply
from tests.support.waiting import wait_until

ARXIV = "export.arxiv.org/api/query"
FIND = "Find on arXiv and Crossref"


def test_a_paper_is_found_and_saved_by_its_title_and_by_its_id_while_arxiv_is_busy(
    site, services, visit
):
    pebbles, moss = PAPERS
    services.answer(ARXIV, atom_feed(atom_entry(*pebbles)), Reply(status=429))
    services.answer("api.crossref.org/works", {"message": {"items": [crossref_work(*moss)]}})
    by_doi = {"type": "article", "title": "Lanterns in Fog", "DOI": "10.48550/ARXIV.2502.90077"}
    services.answer("doi.org/10.48550%2FarXiv.2502.90077", by_doi)
    member = site.add_account("Finn")

    page = visit(member, "/?q=idle+gradiants")
    expect(page.get_by_role("button", name=FIND)).to_be_visible()
    assert ARXIV not in services.places
    press(page, FIND)
    found = page.locator(".find-outside .paper-hit")
    expect(found).to_contain_text(["From Crossref", "From arXiv"])
    assert_sound(page)
    press(found.first, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLES[1])

    page.goto(f"{site.url}/?q=2502.90077")
    press(page, FIND)
    expect(found).to_contain_text("From doi.org")
    press(found, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lanterns in Fog")
    wait_until(lambda: member.post("/lookup", {"text": "arXiv:2502.90077"}).json()["match"])
