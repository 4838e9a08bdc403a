"""What members said of a paper moves into the spaces that hold it."""

from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import sqlalchemy as sa
from alembic import op

from postil.records.identifiers import identify

revision = "0018"
down_revision = "0017"

Row = dict[str, Any]
TEXT = ("title", "authors", "abstract", "venue", "year", "url", "pdf_url", "csl", "citation_count")
READ = ("papers", "appearances", "identifiers", "holdings", "own_citations", "own_identifiers")
FLAGS = ("corrected", "misfiled", "withdrawn")


def upgrade() -> None:
    _create_tables()
    metadata = sa.MetaData()
    metadata.reflect(op.get_bind(), only=[*READ, "merges", "space_records", "space_identifiers"])
    tables = metadata.tables
    _identify_again(tables)
    papers = tables["papers"]
    cited = (sa.select(tables[name].c.paper_id) for name in ("own_citations", "own_identifiers"))
    held = papers.c.id.in_(sa.select(tables["holdings"].c.paper_id))
    moving = ~papers.c.catalogue & ~papers.c.sample & held
    ids = op.get_bind().scalars(sa.select(papers.c.id).where(moving).union(*cited)).all()
    for start in range(0, len(ids), 500):
        _move(tables, ids[start : start + 500])
    appearances = tables["appearances"]
    moved = appearances.c.paper_id.in_(sa.select(papers.c.id).where(moving))
    op.execute(appearances.delete().where(moved))
    op.execute(papers.update().where(moving).values(combined=True))
    _convert_merges(tables["merges"])
    op.drop_table("own_citations")
    op.drop_table("own_identifiers")
    op.execute("ALTER TABLE papers DROP COLUMN shared")


def _create_tables() -> None:
    def references(table: str) -> list[sa.ForeignKeyConstraint]:
        paper, space = op.f(f"fk_{table}_paper_id"), op.f(f"fk_{table}_space_id")
        return [
            sa.ForeignKeyConstraint(["paper_id"], ["papers.id"], name=paper, ondelete="CASCADE"),
            sa.ForeignKeyConstraint(["space_id"], ["spaces.id"], name=space),
        ]

    def columns(kind: Any, *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names]

    op.create_table(
        "space_records",
        *columns(sa.String, "space_id", "paper_id", "written_by", "text"),
        *columns(sa.JSON, "fetched", "versions", "copied", "merged", "edit", "seen_keys"),
        *columns(sa.Boolean, "parted"),
        sa.Column("citation_key", sa.String(), nullable=True),
        *references("space_records"),
        sa.PrimaryKeyConstraint("space_id", "paper_id", name=op.f("pk_space_records")),
    )
    op.create_table(
        "space_identifiers",
        *columns(sa.String, "value", "paper_id", "space_id"),
        *references("space_identifiers"),
        sa.PrimaryKeyConstraint("value", "paper_id", "space_id", name=op.f("pk_space_identifiers")),
        sqlite_with_rowid=False,
    )
    op.add_column("merges", sa.Column("account_id", sa.String(), nullable=True))
    for table, column in (
        ("space_records", "paper_id"),
        ("space_records", "written_by"),
        ("space_identifiers", "paper_id"),
        ("merges", "account_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
    keyed = sa.text("citation_key IS NOT NULL")
    op.create_index(
        "ix_papers_citation_key",
        "papers",
        ["citation_key"],
        sqlite_where=keyed,
        postgresql_where=keyed,
    )


def _identify_again(tables: Any) -> None:
    """A stored address gains the identifier that a proxied or a publisher's link now gives."""
    bind, found = op.get_bind(), {}
    for table in (tables["identifiers"], tables["own_identifiers"]):
        for row in bind.execute(table.select().where(table.c.value.startswith("url:"))).all():
            if (value := identify(row.value)) and value != row.value:
                found[row.value] = value
                new = dict(row._mapping) | {"value": value}
                if not bind.execute(table.select().filter_by(**new)).first():
                    bind.execute(table.insert().values(new))
    table = tables["appearances"]
    for id_, values in bind.execute(sa.select(table.c.id, table.c.identifiers)).all():
        if gained := {found[one] for one in values if one in found}:
            bind.execute(
                table.update().filter_by(id=id_).values(identifiers=sorted({*values, *gained}))
            )


def _move(tables: Any, paper_ids: Sequence[str]) -> None:
    def rows(name: str) -> defaultdict[str, list[Row]]:
        key = tables[name].c["id" if name == "papers" else "paper_id"]
        found = defaultdict(list)
        for row in op.get_bind().execute(tables[name].select().where(key.in_(paper_ids))):
            found[row._mapping[key]].append(dict(row._mapping))
        return found

    papers, appearances, identifiers, holdings, citations, own_identifiers = map(rows, READ)
    accounts = set(op.get_bind().scalars(sa.select(tables["accounts"].c.id)))
    records: list[Row] = []
    known: list[Row] = []
    for paper_id, (paper,) in papers.items():
        holders = {one["space_id"] for one in holdings[paper_id]}
        moves = bool(holders) and not (paper["catalogue"] or paper["sample"])
        versions = _versions(paper, appearances[paper_id], identifiers[paper_id]) if moves else []
        cited = {one["account_id"]: one for one in citations[paper_id]}
        met = defaultdict(list)
        for one in own_identifiers[paper_id]:
            met[one["account_id"]].append(one["value"])
        for space_id in {*cited, *met, *(holders if moves else ())}:
            own = cited.get(space_id, {})
            mine = _with_own(paper, versions, own, met[space_id])
            # Who wrote a shared record is unknown, so any file of one's own is to outrank it.
            is_copy = moves and (paper["shared"] or space_id not in accounts)
            row = {"space_id": space_id, "paper_id": paper_id}
            records.append(
                row
                | {"versions": [] if is_copy else mine, "copied": mine[::-1] if is_copy else []}
                | {"citation_key": own.get("citation_key"), "seen_keys": own.get("seen_keys", [])}
                | {"written_by": space_id, "fetched": [], "merged": [], "edit": {}}
                | {"parted": False, "text": ""}
            )
            values = {value for one in mine for value in one["identifiers"]}
            known += [row | {"value": value} for value in values]
    for name, new in (("space_records", records), ("space_identifiers", known)):
        if new:
            op.get_bind().execute(tables[name].insert(), new)


def _versions(paper: Row, appearances: list[Row], identifiers: list[Row]) -> list[Row]:
    """The one that the paper shows comes last."""
    if not appearances:
        values = sorted(one["value"] for one in identifiers)
        return [{name: paper[name] for name in (*TEXT, "id")} | {"identifiers": values}]

    def order(one: Row) -> tuple[Any, ...]:
        return [one[name] == paper[name] for name in ("venue", "year", "title")], one["position"]

    kept = (*TEXT, *FLAGS, "id", "identifiers")
    return [{name: one[name] for name in kept} for one in sorted(appearances, key=order)]


def _with_own(paper: Row, versions: list[Row], own: Row, identifiers: list[str]) -> list[Row]:
    """An account's own citation, links and identifiers join the version that it saw. Beside the
    catalogue's, they are a version with no text."""
    if not (own or identifiers):
        return versions
    *others, lead = versions or [{"id": f"own-{paper['id']}", "csl": {}, "identifiers": []}]
    links = {name: lead.get(name) or own.get(name) for name in ("url", "pdf_url")}
    csl = lead["csl"] | own.get("csl", {})
    if paper["catalogue"] and paper["csl"]:
        csl = {}  # It was not used, and may be that of the paper's preprint.
    known = sorted({*lead["identifiers"], *identifiers})
    return [*others, lead | links | {"csl": csl, "identifiers": known}]


def _convert_merges(merges: sa.Table) -> None:
    csl_of = import_module("postil.core.migrations.versions.0013_csl")._csl
    stored = sa.select(merges.c.id, merges.c.private_record, merges.c.moved)
    for merge in (
        op.get_bind().execute(stored.where(sa.cast(merges.c.moved, sa.Text) != "{}")).all()
    ):
        moved = dict(merge.moved)
        owners = {row[0] for name in ("citations", "identifiers") for row in moved.pop(name, [])}
        changes: Row = {"moved": moved | {"records": {one: {"versions": []} for one in owners}}}
        if text := merge.private_record:
            versions = text.get("versions") or [text]
            for one in versions:
                one.setdefault("csl", csl_of(one.pop("citation", {}), one["year"]))
            changes["private_record"] = {"versions": versions}
        op.execute(merges.update().where(merges.c.id == merge.id).values(changes))
