"""Puzzles and the daily deal"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("daily", sa.Text()))
    op.add_column("rooms", sa.Column("margin", sa.Integer()))
    a_try = sa.text("daily IS NOT NULL")
    for columns in (["host", "daily"], ["status", "daily", "margin"]):
        name = "_".join(["ix_rooms", *columns])
        op.create_index(name, "rooms", columns, sqlite_where=a_try, postgresql_where=a_try)
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("deal", sa.Text(), nullable=False),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_daily_deals"),
    )
    op.create_table(
        "puzzle_answers",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("solved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_puzzle_answers_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "number", name="pk_puzzle_answers"),
    )
