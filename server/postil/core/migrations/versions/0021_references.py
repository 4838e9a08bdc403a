"""The reference lists of PDFs, and the size of their text."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("files", sa.Column("text_size", sa.Integer()))
    file = sa.ForeignKey("files.id", name=op.f("fk_file_references_file_id"), ondelete="CASCADE")
    op.create_table(
        "file_references",
        sa.Column("file_id", sa.String(), file, primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("label", sa.String()),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("letters", sa.String(), nullable=False),
    )
