import pytest

from tests.support.jobs import passing, run_jobs
from tests.support.lab import Lab


@pytest.fixture
def lab(api_for, configure):
    configure(POSTIL_PUBLIC_URL="http://postil.localhost")
    return Lab(api_for)


@pytest.fixture
def later():
    """Runs the jobs that come due, each time two hours further on."""
    hours = []

    def run():
        hours.append(2)
        with passing(hours=sum(hours)):
            run_jobs()

    return run
