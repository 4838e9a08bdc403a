"""PDFs, and where a note was made."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("notes", sa.Column("source", sa.JSON(none_as_null=True), nullable=True))
    op.create_table(
        "files",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("owner_id", sa.String(), _key("files", "owner_id", "accounts"), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("error", sa.String()),
        sa.Column("sha256", sa.String()),
        sa.Column("size", sa.Integer()),
        sa.Column("url", sa.String()),
        sa.Column("received", sa.Integer()),
        sa.Column("pages", sa.Integer()),
        sa.Column("has_text", sa.Boolean()),
        sa.Column("candidate_ids", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    holdings = "file_holdings"
    op.create_table(
        holdings,
        sa.Column("space_id", sa.String(), _key(holdings, "space_id", "spaces"), primary_key=True),
        sa.Column(
            "file_id", sa.String(), _key(holdings, "file_id", "files", "CASCADE"), primary_key=True
        ),
        sa.Column("paper_id", sa.String(), _key(holdings, "paper_id", "papers")),
    )
    pages = "file_pages"
    op.create_table(
        pages,
        sa.Column(
            "file_id", sa.String(), _key(pages, "file_id", "files", "CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("text", sa.String(), nullable=False),
    )
    for table, column in (
        ("files", "owner_id"),
        ("files", "sha256"),
        (holdings, "file_id"),
        (holdings, "paper_id"),
    ):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])


def _key(table: str, column: str, to: str, ondelete: str | None = None) -> sa.ForeignKey:
    return sa.ForeignKey(f"{to}.id", name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)
