"""Teams have citation keys, a paper keeps its former keys, and a library can have a link."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "citation_keys",
        sa.Column("space_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("paper_id", sa.String(), nullable=False),
        sa.Column("own_key", sa.String(), nullable=True),
        sa.Column("former", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["space_id"], ["spaces.id"], name=op.f("fk_citation_keys_space_id")
        ),
        sa.PrimaryKeyConstraint("space_id", "key", name=op.f("pk_citation_keys")),
    )
    # A merged paper and the one that was kept could share a key.
    op.execute(
        "INSERT INTO citation_keys (space_id, key, paper_id, own_key, former)"
        " SELECT account_id, key, min(paper_id), min(own_key), false FROM exported_keys"
        " GROUP BY account_id, key"
    )
    op.drop_table("exported_keys")
    with op.batch_alter_table("list_links") as links:
        links.alter_column("list_id", existing_type=sa.String(), nullable=True)
