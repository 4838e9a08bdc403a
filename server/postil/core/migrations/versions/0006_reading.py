"""The tables of reading."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "preferences",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_preferences_account_id")
        ),
        sa.PrimaryKeyConstraint("account_id", "key", name=op.f("pk_preferences")),
    )
    op.create_table(
        "readings",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_readings_account_id")
        ),
        sa.ForeignKeyConstraint(["paper_id"], ["papers.id"], name=op.f("fk_readings_paper_id")),
        sa.PrimaryKeyConstraint("account_id", "paper_id", name=op.f("pk_readings")),
    )
    op.create_index(op.f("ix_readings_paper_id"), "readings", ["paper_id"], unique=False)
