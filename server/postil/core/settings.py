"""Settings come from POSTIL_* environment variables, and are parsed once, at the start."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

import platformdirs
from flask import current_app

from postil.core.errors import SetupError
from postil.core.validation import is_email_address

DEFAULT_PORT = 7678
MOST_WORKERS = 256
ROLES = ("web", "worker")
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_SWITCH = {"1": True, "on": True, "true": True, "0": False, "off": False, "false": False}


class Settings:
    """Raises SetupError, naming the variable, if any value is unusable."""

    def __init__(self, data: Path, variables: Mapping[str, str] | None = None) -> None:
        # The whole environment, for child processes.
        self.variables: Final = dict(variables or {})
        read = _Variables(self.variables)

        self.data: Final = data
        self.cache: Final = read.path("POSTIL_CACHE") or platformdirs.user_cache_path("postil")
        self.backup_folder: Final = read.path("POSTIL_BACKUP_DIR") or data / "backups"
        self.daily_backups: Final = read.number("POSTIL_DAILY_BACKUPS", 7)
        outside_database = read.database_url("POSTIL_DATABASE_URL")
        self.has_outside_database: Final = outside_database is not None
        self.database_url: Final = outside_database or f"sqlite:///{data / 'postil.db'}"
        self.bucket: Final = _bucket(read)

        self.workers: Final = read.number("POSTIL_WORKERS", 1)
        if not 1 <= self.workers <= MOST_WORKERS:
            raise SetupError(f"POSTIL_WORKERS must be between 1 and {MOST_WORKERS}.")
        self.role: Final = read.choice("POSTIL_ROLE", *ROLES)
        self.runs_jobs: Final = self.role != "web"

        self.public_url: Final = read.url("POSTIL_PUBLIC_URL")
        self.hosts: Final = read.names("POSTIL_HOSTS")
        self.requests_per_minute: Final = read.number("POSTIL_REQUESTS_PER_MINUTE", 12_000)
        self.account_megabytes: Final = read.number("POSTIL_ACCOUNT_MEGABYTES", 5000)
        self.metrics_token: Final = read.text("POSTIL_METRICS_TOKEN")
        self.secret_key: Final = read.text("POSTIL_SECRET_KEY")
        if self.secret_key and len(self.secret_key) < 32:
            raise SetupError("POSTIL_SECRET_KEY must have at least 32 random characters.")
        self.log_level: Final = read.choice("POSTIL_LOG_LEVEL", "debug", "info", "warning", "error")

        self.meili_url: Final = read.url("POSTIL_MEILI_URL")
        self.meili_key: Final = read.text("POSTIL_MEILI_KEY")
        self.meili_install: Final = read.switch("POSTIL_MEILI_INSTALL", default=True)
        self.semantic_search: Final = read.switch("POSTIL_MEANING", default=True)
        self.semantic_model: Final = read.text("POSTIL_MEANING_MODEL") or DEFAULT_MODEL

        self.fetching: Final = read.switch("POSTIL_FETCHING", default=True)
        self.contact_email: Final = read.text("POSTIL_CONTACT_EMAIL")
        self.sources_gateway: Final = read.url("POSTIL_SOURCES_GATEWAY")
        self.openalex_key: Final = read.text("POSTIL_OPENALEX_KEY")
        self.openreview_password: Final = read.text("POSTIL_OPENREVIEW_PASSWORD")

        self.mail_server: Final = _mail_server(read)
        self.chat_hosts: Final = read.names("POSTIL_CHAT_HOSTS")

        self.remote_server: Final = read.url("POSTIL_SERVER")
        self.remote_token: Final = read.text("POSTIL_TOKEN")

        self.passwords: Final = read.switch("POSTIL_PASSWORDS", default=True)
        self.oidc: Final = _oidc_provider(read)
        if not self.passwords and self.oidc is None:
            raise SetupError("POSTIL_PASSWORDS=off needs POSTIL_OIDC_ISSUER.")

    @classmethod
    def from_environment(cls, data: Path | None = None) -> "Settings":
        folder = data or os.environ.get("POSTIL_DATA") or platformdirs.user_data_dir("postil")
        return cls(Path(folder).expanduser().absolute(), os.environ)

    def changed(self, **variables: str) -> "Settings":
        return Settings(self.data, self.variables | variables)


def current_settings() -> Settings:
    settings: Settings = current_app.extensions["postil.settings"]
    return settings


@dataclass(frozen=True)
class Bucket:
    url: str
    key: str
    secret: str = field(repr=False)
    endpoint: str | None
    region: str | None


def _bucket(read: "_Variables") -> Bucket | None:
    url = read.text("POSTIL_FILES_URL")
    if url is None:
        return None
    if not re.fullmatch(r"s3://[\w.-]+(/[\w.-]+)*/?", url):
        raise SetupError("POSTIL_FILES_URL must be s3://BUCKET or s3://BUCKET/FOLDER.")
    key, secret = read.text("AWS_ACCESS_KEY_ID"), read.text("AWS_SECRET_ACCESS_KEY")
    if not key or not secret:
        raise SetupError("POSTIL_FILES_URL needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    return Bucket(url, key, secret, read.url("AWS_ENDPOINT_URL"), read.text("AWS_REGION"))


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    security: str
    sender: str
    user: str | None
    password: str | None = field(repr=False)


def _mail_server(read: "_Variables") -> MailServer | None:
    host = read.text("POSTIL_SMTP_HOST")
    if host is None:
        return None
    if not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*|[\da-fA-F]*(:[\da-fA-F]*){2,}", host):
        raise SetupError(f"POSTIL_SMTP_HOST must be a host name alone, not {host!r}.")
    sender = read.text("POSTIL_SMTP_FROM") or ""
    if not is_email_address(sender):
        raise SetupError("POSTIL_SMTP_HOST needs POSTIL_SMTP_FROM, such as postil@example.org.")
    usual_ports = {"starttls": 587, "tls": 465, "none": 25}
    security = read.choice("POSTIL_SMTP_SECURITY", *usual_ports) or "starttls"
    port = read.number("POSTIL_SMTP_PORT", usual_ports[security])
    if not 0 < port < 2**16:
        raise SetupError(f"POSTIL_SMTP_PORT must be from 1 to 65535, not {port}.")
    user, password = read.text("POSTIL_SMTP_USER"), read.text("POSTIL_SMTP_PASSWORD")
    if bool(user) != bool(password) or not f"{user}{password}".isascii():
        raise SetupError("POSTIL_SMTP_USER and POSTIL_SMTP_PASSWORD go together, in ASCII.")
    return MailServer(host, port, security, sender, user, password)


@dataclass(frozen=True)
class OidcProvider:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    label: str
    domains: tuple[str, ...]
    auth_method: str


def _oidc_provider(read: "_Variables") -> OidcProvider | None:
    issuer = read.url("POSTIL_OIDC_ISSUER")
    if issuer is None:
        return None
    client_id, secret = read.text("POSTIL_OIDC_CLIENT_ID"), read.text("POSTIL_OIDC_CLIENT_SECRET")
    if not client_id or not secret:
        raise SetupError(
            "POSTIL_OIDC_ISSUER needs POSTIL_OIDC_CLIENT_ID and POSTIL_OIDC_CLIENT_SECRET."
        )
    label = read.text("POSTIL_OIDC_LABEL") or "your institute"
    domains = read.names("POSTIL_OIDC_DOMAINS")
    method = read.choice("POSTIL_OIDC_AUTH_METHOD", "client_secret_basic", "client_secret_post")
    return OidcProvider(issuer, client_id, secret, label, domains, method or "client_secret_basic")


class _Variables:
    """A blank variable counts as unset."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def text(self, name: str) -> str | None:
        return self._values.get(name, "").strip() or None

    def names(self, name: str) -> tuple[str, ...]:
        return tuple((self.text(name) or "").lower().replace(",", " ").split())

    def path(self, name: str) -> Path | None:
        value = self.text(name)
        return Path(value).expanduser() if value else None

    def choice(self, name: str, *choices: str) -> str | None:
        value = self.text(name)
        if value is not None and value.lower() not in choices:
            raise SetupError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        return value and value.lower()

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

    def database_url(self, name: str) -> str | None:
        value = self.text(name)
        scheme, _, rest = (value or "").partition("://")
        if value and scheme != "postgres" and scheme.split("+")[0] not in ("sqlite", "postgresql"):
            raise SetupError(f"{name} must begin with postgresql:// or sqlite://.")
        return f"postgresql+psycopg://{rest}" if scheme in ("postgres", "postgresql") else value
