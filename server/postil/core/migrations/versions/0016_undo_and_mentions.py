"""What Undo needs of an entry, whom a note mentions, and where it was hidden."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("notes", sa.Column("hidden_in", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("notes", sa.Column("mentions", sa.JSON(none_as_null=True), nullable=True))
    op.create_table(
        "entry_undos",
        sa.Column("list_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("undo_id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("before", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("after", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["list_id"], ["lists.id"], name=op.f("fk_entry_undos_list_id")),
        sa.PrimaryKeyConstraint(
            "list_id", "account_id", "undo_id", "paper_id", name=op.f("pk_entry_undos")
        ),
    )
