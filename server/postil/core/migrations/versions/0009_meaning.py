"""The tables of meaning."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "embedding_tasks",
        sa.Column("paper_number", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["paper_number"],
            ["papers.number"],
            name=op.f("fk_embedding_tasks_paper_number"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("paper_number", name=op.f("pk_embedding_tasks")),
    )
    op.create_table(
        "paper_vectors",
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_paper_vectors_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("serial", name=op.f("pk_paper_vectors")),
        sa.UniqueConstraint("paper_id", name=op.f("uq_paper_vectors_paper_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dismissals",
        sa.Column("list_id", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["list_id"], ["lists.id"], name=op.f("fk_dismissals_list_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["paper_id"], ["papers.id"], name=op.f("fk_dismissals_paper_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("list_id", "paper_id", name=op.f("pk_dismissals")),
    )
    op.create_index(op.f("ix_dismissals_paper_id"), "dismissals", ["paper_id"], unique=False)
