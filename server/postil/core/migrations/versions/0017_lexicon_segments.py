"""Lexicons in segments. The old ones go, since the index that they describe is rebuilt."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.drop_table("index_lexicons")
    op.create_table(
        "lexicon_segments",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("index_name", sa.String(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lexicon_segments")),
    )
    op.create_index(
        op.f("ix_lexicon_segments_index_name_scope"), "lexicon_segments", ["index_name", "scope"]
    )
