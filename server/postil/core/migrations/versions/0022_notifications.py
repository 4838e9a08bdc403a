"""E-mail subscriptions, and teams' chat channels."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    emails, chats = "email_subscriptions", "team_chats"
    op.create_table(
        emails,
        sa.Column("account_id", sa.String(), _key(emails, "account"), primary_key=True),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("mentions", sa.Boolean(), nullable=False),
        sa.Column("replies", sa.Boolean(), nullable=False),
        sa.Column("suspended", sa.Boolean(), nullable=False),
        sa.Column("error", sa.String()),
        sa.UniqueConstraint("token", name=op.f(f"uq_{emails}_token")),
    )
    op.create_table(
        chats,
        sa.Column("space_id", sa.String(), _key(chats, "space"), primary_key=True),
        sa.Column("account_id", sa.String(), _key(chats, "account"), nullable=False),
        sa.Column("service", sa.String(), nullable=False),
        sa.Column("host", sa.String(), nullable=False),
        sa.Column("encrypted", sa.String(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("additions", sa.Boolean(), nullable=False),
        sa.Column("talks", sa.Boolean(), nullable=False),
        sa.Column("posted_through", sa.DateTime(), nullable=False),
        sa.Column("posted_talks", sa.JSON(), nullable=False),
        sa.Column("suspended", sa.Boolean(), nullable=False),
        sa.Column("error", sa.String()),
    )


def _key(table: str, to: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{to}s.id", name=op.f(f"fk_{table}_{to}_id"))
