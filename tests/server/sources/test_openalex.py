import pytest
from sqlalchemy import select

from postil.core.db import db
from postil.jobs.runner import add_recurring, run_next
from postil.models.jobs import Job
from postil.sources.openalex import update_citation_counts
from tests.support.jobs import passing
from tests.support.papers import catalogue, flocks, glaciers, save
from tests.support.services import Reply

WORKS = "api.openalex.org/works"


@pytest.fixture
def papers(api):
    save(api, {"title": "A Secret Manuscript"})
    return catalogue(
        flocks(title="Lichen One", year=1990, links=["arxiv:2501.11120", "doi:10.1000/one"]),
        glaciers(title="Lichen Two", links=["doi:10.1000/two"]),
    )


def work(doi, count):
    return {"doi": f"https://doi.org/{doi}", "cited_by_count": count}


def run(**later):
    add_recurring([update_citation_counts])
    with passing(**later):
        while run_next(update_citation_counts):
            pass


def test_nothing_is_asked_without_a_key(services, papers):
    run(hours=2)
    assert services.requests == []


def test_counts_are_fetched_once_and_rank_papers(api, services, configure, papers, index):
    configure(POSTIL_OPENALEX_KEY="secret")
    works = [work("10.48550/arXiv.2501.11120", 900), work("10.1000/one", 7), work(None, None)]
    services.answer(WORKS, {"results": works})
    index()
    # Half typed, since a whole word is taken for a name, which the older paper would have given.
    assert api.get("/search", q="liche").json["hits"][0]["id"] == papers[1].id
    run(hours=2)
    run(hours=4)
    index()
    assert [request.query["filter"] for request in services.requests] == [
        "doi:10.1000/one|10.1000/two|10.48550/arxiv.2501.11120"
    ]
    assert api.get("/search", q="liche").json["hits"][0]["id"] == papers[0].id


@pytest.mark.parametrize("reply", [Reply("No", 403), {"results": "none"}, "<html>"])
def test_a_failure_is_kept_for_the_admin_without_the_key(reply, services, configure, papers):
    configure(POSTIL_OPENALEX_KEY="secret")
    services.answer(WORKS, reply)
    add_recurring([update_citation_counts])
    with passing(hours=2):
        run_next(update_citation_counts)
    error = db.session.scalar(select(Job.last_error).filter_by(kind="citation_counts"))
    assert "api.openalex.org" in error
    assert "secret" not in error
