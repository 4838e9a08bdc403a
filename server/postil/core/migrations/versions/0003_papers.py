"""The tables of papers."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "match_keys",
        sa.Column("key", sa.Integer(), nullable=False),
        sa.Column("paper_number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("key", "paper_number", name=op.f("pk_match_keys")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "paper_clock",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("ticks", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_paper_clock")),
    )
    op.create_table(
        "papers",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("catalogue", sa.Boolean(), nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.Column("combined", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("authors", sa.JSON(), nullable=False),
        sa.Column("abstract", sa.String(), nullable=True),
        sa.Column("venue", sa.String(), nullable=True),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("pdf_url", sa.String(), nullable=True),
        sa.Column("citation_key", sa.String(), nullable=True),
        sa.Column("citation", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_papers")),
        sa.UniqueConstraint("id", name=op.f("uq_papers_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_papers_outside_catalogue",
        "papers",
        ["id"],
        unique=False,
        sqlite_where=sa.text("catalogue = 0"),
        postgresql_where=sa.text("NOT catalogue"),
    )
    op.create_index(
        "ix_papers_venue",
        "papers",
        ["venue", "year", "catalogue", "sample", "combined"],
        unique=False,
    )
    op.create_table(
        "appearances",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("identifiers", sa.JSON(), nullable=False),
        sa.Column("corrected", sa.Boolean(), nullable=False),
        sa.Column("misfiled", sa.Boolean(), nullable=False),
        sa.Column("withdrawn", sa.JSON(), nullable=False),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("authors", sa.JSON(), nullable=False),
        sa.Column("abstract", sa.String(), nullable=True),
        sa.Column("venue", sa.String(), nullable=True),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("pdf_url", sa.String(), nullable=True),
        sa.Column("citation_key", sa.String(), nullable=True),
        sa.Column("citation", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_appearances_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_appearances")),
    )
    op.create_index(op.f("ix_appearances_paper_id"), "appearances", ["paper_id"], unique=False)
    op.create_table(
        "doubts",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("other_id", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("likeness", sa.Double(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["other_id"], ["papers.id"], name=op.f("fk_doubts_other_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_doubts_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_doubts")),
        sa.UniqueConstraint("paper_id", "other_id", name=op.f("uq_doubts_paper_id_other_id")),
    )
    op.create_index(op.f("ix_doubts_other_id"), "doubts", ["other_id"], unique=False)
    op.create_table(
        "holdings",
        sa.Column("space_id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("unused_since", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["paper_id"], ["papers.id"], name=op.f("fk_holdings_paper_id")),
        sa.ForeignKeyConstraint(["space_id"], ["spaces.id"], name=op.f("fk_holdings_space_id")),
        sa.PrimaryKeyConstraint("space_id", "paper_id", name=op.f("pk_holdings")),
    )
    op.create_index(op.f("ix_holdings_paper_id"), "holdings", ["paper_id"], unique=False)
    op.create_index(op.f("ix_holdings_unused_since"), "holdings", ["unused_since"], unique=False)
    op.create_table(
        "identifiers",
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_identifiers_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("value", "paper_id", name=op.f("pk_identifiers")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_identifiers_paper_id"), "identifiers", ["paper_id"], unique=False)
    op.create_table(
        "merges",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("merged_id", sa.String(), nullable=False),
        sa.Column("appearance_ids", sa.JSON(), nullable=False),
        sa.Column("private_record", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("moved", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_merges_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_merges")),
    )
    op.create_index(op.f("ix_merges_created_at"), "merges", ["created_at"], unique=False)
    op.create_index(op.f("ix_merges_paper_id"), "merges", ["paper_id"], unique=False)
    op.create_table(
        "own_citations",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("citation_key", sa.String(), nullable=True),
        sa.Column("seen_keys", sa.JSON(), nullable=False),
        sa.Column("citation", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("pdf_url", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_own_citations_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_own_citations_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account_id", "paper_id", name=op.f("pk_own_citations")),
    )
    op.create_index(op.f("ix_own_citations_paper_id"), "own_citations", ["paper_id"], unique=False)
    op.create_table(
        "own_identifiers",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_own_identifiers_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["paper_id"],
            ["papers.id"],
            name=op.f("fk_own_identifiers_paper_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_id", "value", "paper_id", name=op.f("pk_own_identifiers")),
    )
    op.create_index(
        op.f("ix_own_identifiers_paper_id"), "own_identifiers", ["paper_id"], unique=False
    )
    op.create_table(
        "paper_aliases",
        sa.Column("alias", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_paper_aliases_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("alias", "account_id", name=op.f("pk_paper_aliases")),
    )
    op.create_index(op.f("ix_paper_aliases_paper_id"), "paper_aliases", ["paper_id"], unique=False)
