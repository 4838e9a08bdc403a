"""The Meilisearch that this process uses: an outside one, or that of the data folder."""

import time
from pathlib import Path

import click
from flask import current_app

from postil.core.settings import Settings, current_settings
from postil_search.meili import binary
from postil_search.meili.client import Address, Client
from postil_search.meili.supervisor import UPLOAD_BYTES, Supervisor
from postil_search.writer import USUAL_UPLOAD_BYTES


class SearchEngine:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.cache = settings.cache
        self._supervisor = Supervisor(settings.data)
        self.is_outside = settings.meili_url is not None
        self.is_expected = self.is_outside  # False where there is no Meilisearch to be had
        self.upload_bytes = USUAL_UPLOAD_BYTES if self.is_outside else UPLOAD_BYTES
        outside = Address(settings.meili_url or "", settings.meili_key)
        self.client = Client((lambda: outside) if self.is_outside else self._supervisor.address)

    def start(self) -> None:
        """Keep Meilisearch running, unless it is an outside one. Raises NoMeilisearchError."""
        if not self.is_outside:
            self._supervisor.start(self._program())
            self.is_expected = True

    def wait_until_up(self, seconds: float) -> None:
        """Waits only for one that has just been started here."""
        deadline = time.monotonic() + seconds
        while self.is_expected and not self.is_outside and time.monotonic() < deadline:
            if self.client.is_up():
                return
            time.sleep(0.02)

    def is_damaged(self) -> bool:
        return not self.is_outside and self._supervisor.is_damaged()

    def report_damage(self) -> None:
        if not self.is_outside:
            self._supervisor.report_damage()

    def should_be_up(self) -> bool:
        return self.is_outside or self._supervisor.is_wanted()

    def stop(self) -> None:
        self.client.close()
        self._supervisor.stop()

    def _program(self) -> Path:
        if found := binary.find(self.cache):
            return found
        if not self._settings.meili_install:
            raise binary.NoMeilisearchError(f"Meilisearch was not found. {binary.HOW_TO_GET}")
        click.echo(f"Installing Meilisearch from conda-forge into {self.cache}...", err=True)
        return binary.install(self.cache)


def current_engine() -> SearchEngine:
    if "postil.search" not in current_app.extensions:
        current_app.extensions["postil.search"] = SearchEngine(current_settings())
    engine: SearchEngine = current_app.extensions["postil.search"]
    return engine
