"""What a label's detector is told: its zone, and the labels that it excludes."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "label_rules",
        sa.Column("label", sa.Text(), sa.ForeignKey("labels.name"), primary_key=True),
        sa.Column("zone", sa.JSON()),
        sa.Column("exclusive_set", sa.Integer()),
    )
