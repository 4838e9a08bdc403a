"""Every table, one file a subject. Importing any of them declares them all."""

from postil.models import (
    accounts,
    exports,
    files,
    imports,
    jobs,
    lists,
    notes,
    notifications,
    papers,
    reading,
    references,
    search,
    semantic,
    sources,
    sync,
    teams,
)

__all__ = [
    "accounts",
    "exports",
    "files",
    "imports",
    "jobs",
    "lists",
    "notes",
    "notifications",
    "papers",
    "reading",
    "references",
    "search",
    "semantic",
    "sources",
    "sync",
    "teams",
]
