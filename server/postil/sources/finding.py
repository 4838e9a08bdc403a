"""Finds one paper outside: by its arXiv id or DOI, or by its title on arXiv and Crossref."""

import io
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import quote

from flask import current_app
from rapidfuzz import fuzz

from postil.accounts.rates import Rate
from postil.core.errors import InvalidError
from postil.core.settings import current_settings
from postil.formats.atom import read_atom
from postil.formats.csl import csl_record
from postil.models.accounts import Account
from postil.records.identifiers import find_identifiers
from postil.records.problems import Malformed, UnusableError
from postil.records.record import PaperRecord
from postil.records.values import list_of, object_of
from postil.sources.client import FOR_A_CLICK, FOR_A_FIRST_TRY, SourceClient
from postil.sources.errors import RefusedError, SourceError
from postil_search.text import normalise, words

ARXIV = "https://export.arxiv.org/api/query"
CROSSREF = "https://api.crossref.org/works"
CSL_JSON = "application/vnd.citationstyles.csl+json"
RESULTS_EACH = 5
MOST_CHARACTERS_SENT = 300
MOST_ARXIV_WORDS = 12
# Everyone's requests leave from one address, which the services would block for all.
FINDS = Rate("searches outside the library", 30, timedelta(minutes=5))


@dataclass(frozen=True)
class Claim:
    source: str
    record: PaperRecord


class Findings(NamedTuple):
    claims: list[Claim]
    problems: list[str]  # about a service that failed while the other answered


def find_by_identifier(account: Account, identifier: str) -> list[Claim]:
    """An arXiv id or a DOI, in its canonical form."""
    for_arxiv, client = _clients_for(account)
    scheme, _, value = identifier.partition(":")
    if scheme == "arxiv":
        return _resolve_arxiv_id(for_arxiv, client, value)
    return _resolve_doi(client, value)


_Search = Callable[[SourceClient, str], list[Claim]]


def _clients_for(account: Account) -> tuple[SourceClient, SourceClient]:
    """One for arXiv, and one for the other services."""
    clients = (
        SourceClient(current_settings(), FOR_A_FIRST_TRY),
        SourceClient(current_settings(), FOR_A_CLICK),
    )
    FINDS.spend(account.id)
    return clients


def find(account: Account, text: str) -> Findings:
    for identifier in find_identifiers(text):
        if identifier.startswith(("arxiv:", "doi:")):
            return Findings(find_by_identifier(account, identifier), [])
    for_arxiv, client = _clients_for(account)
    title = " ".join(re.sub(r"(?i)\b(?:https?://|www\.)\S*", " ", text).split())
    if not words(title):
        raise InvalidError("Postil opens no links. Give the paper's title, arXiv id or DOI.")
    return _search(for_arxiv, client, title[:MOST_CHARACTERS_SENT])


def _search(for_arxiv: SourceClient, client: SourceClient, title: str) -> Findings:
    searches = [(_search_arxiv, for_arxiv), (_search_crossref, client)]
    claims, problems = [], []
    with ThreadPoolExecutor(len(searches)) as pool:
        futures = [pool.submit(_in_own_context(one), through, title) for one, through in searches]
        for future in futures:
            try:
                claims += future.result()
            except SourceError as error:
                problems.append(error.message)
    if problems and not claims:  # "Nothing found" would be a guess.
        raise SourceError(" ".join(problems))
    wanted = normalise(title)
    claims.sort(
        key=lambda claim: -fuzz.token_sort_ratio(wanted, normalise(claim.record.title or ""))
    )
    return Findings(claims, problems)


def _in_own_context(search: _Search) -> _Search:
    """A thread needs a database session of its own."""
    context = current_app.app_context()

    def run(client: SourceClient, title: str) -> list[Claim]:
        with context:
            return search(client, title)

    return run


def _search_arxiv(client: SourceClient, title: str) -> list[Claim]:
    """Asks for the phrase or any of its words, so that a misspelt one does not hide the paper."""
    terms = words(title)[:MOST_ARXIV_WORDS]
    clauses = [f'ti:"{" ".join(terms)}"', *(f"ti:{term}" for term in terms if len(term) > 3)]
    query = {"search_query": " OR ".join(clauses), "sortBy": "relevance"}
    return _ask_arxiv(client, {**query, "max_results": RESULTS_EACH})


def _resolve_arxiv_id(for_arxiv: SourceClient, client: SourceClient, arxiv_id: str) -> list[Claim]:
    try:
        return _ask_arxiv(for_arxiv, {"id_list": arxiv_id, "max_results": 1})
    except SourceError:
        with suppress(SourceError):
            if claims := _ask_doi_org(client, f"10.48550/arXiv.{arxiv_id}"):
                return claims
        raise  # A new paper has no DOI yet, so "nothing found" would be a guess.


def _ask_arxiv(client: SourceClient, query: dict[str, object]) -> list[Claim]:
    try:
        feed = client.text(ARXIV, query=query)
        items = list(read_atom(io.StringIO(feed)))
    except RefusedError as error:
        if error.http_status == 400:  # Its answer to an id that cannot exist.
            return []
        raise
    except UnusableError:
        feed, items = "", []
    if "<feed" not in feed or any(isinstance(item, Malformed) for item in items):
        raise SourceError("export.arxiv.org did not answer in Atom.")
    return [Claim("arXiv", item) for item in items if isinstance(item, PaperRecord)]


def _search_crossref(client: SourceClient, title: str) -> list[Claim]:
    reply = client.json(CROSSREF, query={"query.bibliographic": title, "rows": RESULTS_EACH})
    return _claims("Crossref", list_of(object_of(object_of(reply).get("message")).get("items")))


def _resolve_doi(client: SourceClient, doi: str) -> list[Claim]:
    with suppress(SourceError):  # Crossref lacks other agencies' DOIs, such as Zenodo's.
        reply = client.json(f"{CROSSREF}/{_as_path(doi)}")
        return _claims("Crossref", [object_of(reply).get("message")])
    return _ask_doi_org(client, doi)


def _ask_doi_org(client: SourceClient, doi: str) -> list[Claim]:
    try:
        work = client.json(f"https://doi.org/{_as_path(doi)}", headers={"Accept": CSL_JSON})
        return _claims("doi.org", [work])
    except RefusedError as error:
        if error.http_status == 404:
            return []
        raise


def _as_path(doi: str) -> str:
    return quote(doi, safe="")  # Slashes too: a DOI with "/../" must not choose another path.


def _claims(source: str, works: Iterable[object]) -> list[Claim]:
    records = (csl_record(object_of(work)) for work in works)
    return [Claim(source, record) for record in records if record.title]
