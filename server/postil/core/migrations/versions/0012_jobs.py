"""One table of jobs, and tables for what is pruned from the history of sync."""

import sqlalchemy as sa
from alembic import op

from postil.core.db import now

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    moment = f"{now():%Y-%m-%d %H:%M:%S.%f}"
    _create_jobs()
    _move_queued_work(moment)
    _prepare_pruning(moment)


def _create_jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("leased_by", sa.String(), nullable=True),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("kind", "key", name=op.f("pk_jobs")),
    )
    op.create_index(op.f("ix_jobs_kind_due_at"), "jobs", ["kind", "due_at"])


def _move_queued_work(moment: str) -> None:
    op.execute(f"""
        INSERT INTO jobs (kind, key, due_at, attempts)
        SELECT 'embed_paper', papers.id, '{moment}', 0
        FROM embedding_tasks JOIN papers ON papers.number = paper_number
    """)
    op.execute("""
        INSERT INTO jobs (kind, key, due_at, attempts)
        SELECT CASE WHEN uploaded THEN 'import_file' ELSE 'fetch_venue' END, id, created_at, 0
        FROM import_jobs WHERE state IN ('uploading', 'queued', 'running')
    """)
    op.drop_table("embedding_tasks")
    for column in ("uploaded", "attempts", "seen_at"):
        op.drop_column("import_jobs", column)


def _prepare_pruning(moment: str) -> None:
    op.add_column(
        "applied_mutations",
        sa.Column("created_at", sa.DateTime(), nullable=False, server_default=moment),
    )
    op.create_table(
        "pruned_mutations",
        sa.Column(
            "digest",
            sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
            nullable=False,
            autoincrement=False,
        ),
        sa.Column("accepted", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_pruned_mutations")),
    )
    op.create_table(
        "checkpoint_ranges",
        sa.Column("prefix", sa.String(), nullable=False),
        sa.Column("first", sa.BigInteger(), nullable=False),
        sa.Column("last", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("prefix", "first", name=op.f("pk_checkpoint_ranges")),
    )
