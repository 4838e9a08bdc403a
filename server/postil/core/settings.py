"""Settings come from POSTIL_* environment variables, and are read once at start."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from flask import current_app

from postil.core.errors import SetupError

DEFAULT_PORT = 7678
_SWITCH = {"1": True, "on": True, "true": True, "0": False, "off": False, "false": False}


@dataclass(frozen=True)
class Settings:
    data: Path
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def from_environment(cls, data: Path | None = None) -> "Settings":
        variables = {name: value for name, value in os.environ.items() if value}
        folder = data or variables.get("POSTIL_DATA") or platformdirs.user_data_dir("postil")
        return cls(Path(folder).expanduser().absolute(), variables)

    def text(self, name: str) -> str | None:
        return self.variables.get(name, "").strip() or None

    def names(self, name: str) -> tuple[str, ...]:
        return tuple((self.text(name) or "").lower().replace(",", " ").split())

    def switch(self, name: str, default: bool) -> bool:
        value = self.text(name)
        if value is None:
            return default
        if value.lower() not in _SWITCH:
            raise SetupError(f"{name} must be on or off, not {value!r}.")
        return _SWITCH[value.lower()]

    def number(self, name: str, default: int) -> int:
        value = self.text(name)
        if value is None:
            return default
        if not value.isdecimal():
            raise SetupError(f"{name} must be a whole number, not {value!r}.")
        return int(value)

    def url(self, name: str) -> str | None:
        value = self.text(name)
        if value is None:
            return None
        try:
            parts = urlsplit(value)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise SetupError(f"{name} must be an http:// or https:// address, not {value!r}.")
        return value.rstrip("/")

    @property
    def database_url(self) -> str:
        url = self.text("POSTIL_DATABASE_URL") or f"sqlite:///{self.data / 'postil.db'}"
        scheme, _, rest = url.partition("://")
        return f"postgresql+psycopg://{rest}" if scheme in ("postgres", "postgresql") else url

    @property
    def public_url(self) -> str | None:
        return self.url("POSTIL_PUBLIC_URL")

    @property
    def meili_url(self) -> str | None:
        return self.url("POSTIL_MEILI_URL")

    @property
    def meili_key(self) -> str | None:
        return self.text("POSTIL_MEILI_KEY")

    @property
    def passwords(self) -> bool:
        """Off where everyone must sign in through the OpenID Connect provider."""
        return self.switch("POSTIL_PASSWORDS", default=True)

    @property
    def fetching(self) -> bool:
        """Whether Postil may contact arXiv, Crossref and the conference sites."""
        return self.switch("POSTIL_FETCHING", default=True)


def current_settings() -> Settings:
    settings: Settings = current_app.extensions["postil.settings"]
    return settings
