import gzip
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from postil.core.settings import current_settings
from postil.sources.client import FOR_A_CLICK, FOR_A_FIRST_TRY, FOR_A_VENUE, SourceClient
from postil.sources.errors import SourceError
from postil.sources.pacing import INTERVALS
from tests.support.api import HttpCaller
from tests.support.server import Server
from tests.support.services import Reply
from tests.support.waiting import free_port

ARXIV = "export.arxiv.org/api/query"
CROSSREF = "api.crossref.org/works"
FIND = "/sources/find"


def fetch(place, patience=FOR_A_VENUE, **options):
    return SourceClient(current_settings(), patience).fetch(f"https://{place}", **options)


def test_arxiv_is_asked_once_in_three_seconds(services, clock):
    services.answer(ARXIV, lambda _: str(clock.now))
    assert [float(fetch(ARXIV)) for _ in range(3)] == [0, 3, 6]


def test_two_servers_on_one_database_keep_one_pace(services, tmp_path, new_database):
    times = []
    work = {"message": {"title": ["Lenses"]}}
    services.answer(f"{CROSSREF}/10.5555%2Fl", lambda _: times.append(time.monotonic()) or work)
    variables = {"POSTIL_SOURCES_GATEWAY": services.url, **new_database()}
    with Server(tmp_path, **variables) as first, Server(tmp_path / "b", **first.variables) as other:
        callers = first.add_account("Ada"), HttpCaller(other.url, first.add_account("Bo").token)
        with ThreadPoolExecutor(2) as pool:
            replies = pool.map(lambda one: one.post(FIND, {"text": "10.5555/l"}), callers)
            assert [reply.status_code for reply in replies] == [200, 200]

    assert times[1] - times[0] >= INTERVALS["api.crossref.org"]


def test_the_rate_that_crossref_announces_is_obeyed(services, clock):
    limits = {"x-rate-limit-limit": "2", "x-rate-limit-interval": "10s"}
    services.answer(CROSSREF, lambda _: Reply(str(clock.now), headers=limits))
    assert [float(fetch(CROSSREF)) for _ in range(2)] == [0, 5]


def test_a_throttled_request_is_tried_again_after_longer_and_longer(services, clock):
    services.answer(ARXIV, Reply(status=429), Reply(status=503), Reply(status=406), "at last")
    assert fetch(ARXIV) == b"at last"
    assert clock.now == 3 + 4 + 8


def test_a_service_that_stays_busy_is_given_up_on(services):
    services.answer(ARXIV, Reply(status=503))
    with pytest.raises(SourceError, match=r"is busy \(HTTP 503\)"):
        fetch(ARXIV, FOR_A_CLICK)
    assert len(services.requests) == 2


def test_a_busy_service_is_left_alone_for_longer_each_time_until_it_answers(services, clock):
    def minutes_of_rest():
        with pytest.raises(SourceError, match="HTTP 429"):
            fetch(ARXIV, FOR_A_FIRST_TRY)
        with pytest.raises(SourceError, match="Try again in") as refusal:
            fetch(ARXIV, FOR_A_FIRST_TRY)
        clock.sleep(3600)
        return int(refusal.value.message.split()[-2])

    services.answer(ARXIV, *[Reply(status=429)] * 7, "back", Reply(status=429))
    assert [minutes_of_rest() for _ in range(7)] == [2, 4, 8, 16, 32, 60, 60]
    assert fetch(ARXIV) == b"back"
    assert minutes_of_rest() == 2


def test_a_fault_with_one_request_does_not_close_the_service(services):
    services.answer(CROSSREF, Reply(status=500), Reply(status=500), "fine")
    with pytest.raises(SourceError, match="HTTP 500"):
        fetch(CROSSREF, FOR_A_CLICK)
    assert fetch(CROSSREF, FOR_A_CLICK) == b"fine"


def test_a_long_lockout_is_reported_and_nothing_is_sent_during_it(services):
    services.answer(CROSSREF, Reply(status=429, headers={"Retry-After": "1800"}))
    for _ in range(2):
        with pytest.raises(SourceError, match="Try again in 30 min"):
            fetch(CROSSREF)
    assert len(services.requests) == 1


def test_a_silent_service_times_out(services):
    done = threading.Event()
    services.answer(CROSSREF, lambda _: done.wait(60))
    with pytest.raises(SourceError, match="did not answer in time"):
        fetch(CROSSREF, FOR_A_CLICK._replace(attempts=1, longest_wait=0.1))
    done.set()


def test_a_download_that_outlasts_its_deadline_is_dropped(services):
    services.answer(CROSSREF, "slow")
    with pytest.raises(SourceError, match="did not finish"):
        fetch(CROSSREF, FOR_A_CLICK._replace(longest_download=-1))


def test_a_download_that_breaks_off_is_tried_again(services):
    services.answer(CROSSREF, Reply("half", headers={"Content-Length": 99}), "whole")
    assert fetch(CROSSREF) == b"whole"


def test_an_unreachable_service_is_named(configure):
    configure(POSTIL_SOURCES_GATEWAY=f"http://127.0.0.1:{free_port()}")
    with pytest.raises(SourceError, match=r"api\.crossref\.org could not be reached"):
        fetch(CROSSREF)


def test_the_size_cap_counts_what_a_reply_expands_to(services):
    bomb = gzip.compress(b"a" * 9_000_000)
    services.answer(CROSSREF, Reply(bomb, headers={"Content-Encoding": "gzip"}))
    with pytest.raises(SourceError, match="more than the limit of 8 MB"):
        fetch(CROSSREF, FOR_A_CLICK)


def test_a_redirect_is_followed_only_to_a_known_service(services):
    services.answer("doi.org/a", Reply(status=302, headers={"Location": f"http://{CROSSREF}"}))
    services.answer(CROSSREF, "found")
    services.answer("doi.org/b", Reply(status=302, headers={"Location": f"{services.url}/inner"}))

    assert fetch("doi.org/a") == b"found"
    with pytest.raises(SourceError, match="which it does not contact"):
        fetch("doi.org/b")
    assert services.places == ["doi.org/a", CROSSREF, "doi.org/b"]


def test_a_loop_of_redirects_ends(services):
    services.answer("doi.org/a", Reply(status=302, headers={"Location": "/a"}))
    with pytest.raises(SourceError, match="in a loop"):
        fetch("doi.org/a")


def test_a_secret_never_follows_a_redirect(services):
    services.answer(CROSSREF, Reply(status=307, headers={"Location": "https://doi.org/a"}))
    with pytest.raises(SourceError, match="redirected"):
        fetch(CROSSREF, headers={"Authorization": "Bearer secret"})
    assert services.places == [CROSSREF]


def test_the_admins_address_selects_crossrefs_polite_pool(services, configure):
    configure(POSTIL_CONTACT_EMAIL="lab@example.org")
    services.answer(CROSSREF, "")
    fetch(CROSSREF)
    assert services.requests[0].headers["User-Agent"].endswith("(mailto:lab@example.org)")
