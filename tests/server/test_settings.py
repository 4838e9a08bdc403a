import re
from pathlib import Path

import pytest

from postil.core import settings as module
from postil.core.errors import SetupError
from postil.core.settings import Settings
from tests.support.data import ROOT

DATA = Path("data")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("POSTIL_ACCOUNT_MEGABYTES", "1GB"),
        ("POSTIL_DAILY_BACKUPS", "-1"),
        ("POSTIL_DATABASE_URL", "mysql://localhost/postil"),
        ("POSTIL_FETCHING", "sometimes"),
        ("POSTIL_LOG_LEVEL", "loud"),
        ("POSTIL_MEANING", "perhaps"),
        ("POSTIL_MEILI_INSTALL", "later"),
        ("POSTIL_MEILI_URL", "localhost:7700"),
        ("POSTIL_OIDC_ISSUER", "https://login.example.org"),
        ("POSTIL_PASSWORDS", "perhaps"),
        ("POSTIL_PASSWORDS", "off"),
        ("POSTIL_PUBLIC_URL", "papers.example.org"),
        ("POSTIL_REQUESTS_PER_MINUTE", "lots"),
        ("POSTIL_SMTP_HOST", "mail.example.org"),
        ("POSTIL_SMTP_HOST", "mail.example.org:587"),
        ("POSTIL_SOURCES_GATEWAY", "http://gateway:port"),
    ],
)
def test_an_unusable_value_is_refused_by_name(name, value):
    with pytest.raises(SetupError, match=name):
        Settings(DATA, {name: value})


def test_values_are_read_as_people_write_them():
    variables = {
        "POSTIL_ACCOUNT_MEGABYTES": " 20 ",
        "POSTIL_DAILY_BACKUPS": "",
        "POSTIL_FETCHING": "OFF",
        "POSTIL_HOSTS": "Papers.example.org, notes.example.org",
        "POSTIL_PUBLIC_URL": "https://papers.example.org/",
    }
    settings = Settings(DATA, variables)
    assert (settings.account_megabytes, settings.daily_backups, settings.fetching) == (20, 7, False)
    assert settings.hosts == ("papers.example.org", "notes.example.org")
    assert settings.public_url == "https://papers.example.org"


def test_the_manual_lists_exactly_the_variables_that_are_read():
    def names_in(path):
        return set(re.findall(r"POSTIL_[A-Z_]+", Path(path).read_text(encoding="utf-8")))

    assert names_in(ROOT / "docs" / "settings.md") == names_in(module.__file__)
