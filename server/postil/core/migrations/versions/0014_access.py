"""Revoked tokens, the makers of password links, and replies kept for an Idempotency-Key."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("password_links", sa.Column("made_by", sa.String(), nullable=True))
    op.create_table(
        "revoked_tokens",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_revoked_tokens")),
    )
    op.create_table(
        "kept_replies",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("encrypted", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_kept_replies_account_id")
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_kept_replies")),
    )
