"""Lists that are linked to Zotero's collections."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    keys, links, items = "zotero_keys", "zotero_links", "zotero_items"
    op.create_table(
        keys,
        sa.Column(
            "account_id", sa.String(), _key(keys, "account_id", "accounts"), primary_key=True
        ),
        sa.Column("encrypted", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("username", sa.String(), nullable=False),
        sa.Column("refused", sa.Boolean(), nullable=False),
    )
    op.create_table(
        links,
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column(
            "list_id", sa.String(), _key(links, "list_id", "lists", "CASCADE"), nullable=False
        ),
        sa.Column("account_id", sa.String(), _key(links, "account_id", "accounts"), nullable=False),
        sa.Column("library", sa.String(), nullable=False),
        sa.Column("library_name", sa.String(), nullable=False),
        sa.Column("collection", sa.String(), nullable=False),
        sa.Column("collection_name", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("next_version", sa.Integer(), nullable=False),
        sa.Column("waiting_keys", sa.JSON(), nullable=False),
        sa.Column("syncing", sa.Boolean(), nullable=False),
        sa.Column("read_only", sa.Boolean(), nullable=False),
        sa.Column("suspended", sa.Boolean(), nullable=False),
        sa.Column("synced_at", sa.DateTime()),
        sa.Column("error", sa.String()),
        sa.Column("error_code", sa.String()),
        sa.Column("problems", sa.JSON(), nullable=False),
        sa.UniqueConstraint("list_id", name=op.f(f"uq_{links}_list_id")),
    )
    op.create_index(op.f(f"ix_{links}_account_id"), links, ["account_id"])
    op.create_table(
        items,
        sa.Column(
            "link_id", sa.String(), _key(items, "link_id", links, "CASCADE"), primary_key=True
        ),
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("paper_id", sa.String(), primary_key=True),
        sa.Column("state", sa.String(), nullable=False),
    )


def _key(table: str, column: str, to: str, ondelete: str | None = None) -> sa.ForeignKey:
    return sa.ForeignKey(f"{to}.id", name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)
