"""The tables of search."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "index_tasks",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("row_id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_index_tasks")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_index_tasks_kind"), "index_tasks", ["kind"], unique=False)
