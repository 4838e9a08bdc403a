import pytest

from tests.support.lab import Lab


@pytest.fixture
def lab(api_for):
    return Lab(api_for)
