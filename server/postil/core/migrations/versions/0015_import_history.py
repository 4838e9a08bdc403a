"""What imports have given each account, and the choices made for an import."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("import_jobs", sa.Column("options", sa.JSON(none_as_null=True), nullable=True))
    op.create_table(
        "import_history",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("given", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_import_history_account_id")
        ),
        sa.PrimaryKeyConstraint("account_id", "key", name=op.f("pk_import_history")),
    )
