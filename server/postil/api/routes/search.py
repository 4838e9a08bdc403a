from typing import Any

from flask import Response, jsonify

from postil.api import Blueprint, caller, lanes, public
from postil.reading.opened import record_opening
from postil.search import schemas
from postil.search.health import index_health
from postil.search.lookup import look_up_any, look_up_paper
from postil.search.notes import search_notes
from postil.search.papers import search_papers
from postil.search.present import present_answers, present_note_results, present_results
from postil.search.semantic.status import embedding_health

blueprint = Blueprint("search", __name__)


@blueprint.get("/health")
@lanes.HEALTH
@public
@blueprint.response(200, schemas.HealthSchema)
def health() -> dict[str, Any]:
    """Whether search has its index, and how many changes that index has yet to get."""
    found = index_health()
    status = "degraded" if found.fault else "ok"
    return {"status": status, "index_pending": found.pending, **embedding_health()}


@blueprint.get("/search")
@lanes.SEARCH
@blueprint.arguments(schemas.QuerySchema(), location="query")
@blueprint.response(200, schemas.ResultsSchema)
def search(query: dict[str, Any]) -> Response:
    """Rank papers for a few typed words. With no words, list them, newest first."""
    results = search_papers(caller(), query.pop("q"), **query)
    return jsonify(present_results(caller(), results))


@blueprint.get("/notes/search")
@lanes.SEARCH
@blueprint.arguments(schemas.NoteQuerySchema(), location="query")
@blueprint.response(200, schemas.NoteResultsSchema)
def search_in_notes(query: dict[str, Any]) -> Response:
    """Search the caller's notes and those of the caller's teams."""
    results = search_notes(caller(), query.pop("q"), **query)
    return jsonify(present_note_results(caller(), results))


@blueprint.post("/papers/<paper_id>/opened")
@blueprint.response(204)
def paper_opened(paper_id: str) -> None:
    """Say that the caller opened a paper, so that the caller's searches rank it a little higher."""
    record_opening(caller(), paper_id)


@blueprint.post("/lookup")
@lanes.SEARCH
@blueprint.arguments(schemas.LookupSchema())
@blueprint.response(200, schemas.AnswerSchema)
def lookup(given: list[str]) -> Response:
    """Name the paper for an address, an identifier, a citation, a title or a passage."""
    return jsonify(present_answers(caller(), [look_up_any(caller(), given)])[0])


@blueprint.post("/lookup/batch")
@lanes.HEAVY
@blueprint.arguments(schemas.LookupsSchema)
@blueprint.response(200, schemas.AnswersSchema)
def lookup_batch(body: dict[str, list[str]]) -> Response:
    """Look several texts up at once."""
    answers = [look_up_paper(caller(), text) for text in body["texts"]]
    return jsonify(results=present_answers(caller(), answers))
