"""The tables of search."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "index_lexicons",
        sa.Column("index_name", sa.String(), nullable=False),
        sa.Column("shelf", sa.String(), nullable=False),
        sa.Column("stamp", sa.String(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("index_name", "shelf", name=op.f("pk_index_lexicons")),
    )
    op.create_table(
        "index_states",
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("layout", sa.Integer(), nullable=True),
        sa.Column("stamp", sa.String(), nullable=True),
        sa.Column("next_stamp", sa.String(), nullable=True),
        sa.Column("building", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("kind", name=op.f("pk_index_states")),
    )
    op.create_table(
        "index_tasks",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("row_id", sa.String(), nullable=False),
        sa.Column("urgent", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_index_tasks")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_index_tasks_kind_urgent_number"),
        "index_tasks",
        ["kind", "urgent", "number"],
        unique=False,
    )
