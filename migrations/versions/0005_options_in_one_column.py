"""A room's options in one column, so that a new one needs no migration, and the names of a shared device's seats"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Exactly as the server writes it, since "Play anyone" compares the text.
_GATHER = """
UPDATE rooms SET unhurried = coalesce(move_seconds, 0) >= 86400, options = '{' || substr(
    CASE WHEN seals = 2 THEN '' ELSE ',"seals":' || CAST(seals AS TEXT) END
    || CASE WHEN deck_end = 'refill' THEN '' ELSE ',"deck_end":"' || deck_end || '"' END
    || coalesce(',"move_seconds":' || CAST(move_seconds AS TEXT), '')
    || CASE WHEN rooms.public THEN ',"public":' || 'true' ELSE '' END
    || CASE WHEN rooms.first = 'random' THEN '' ELSE ',"first":"' || rooms.first || '"' END
    || coalesce(',"bot":"' || bot || '"', ''),
2) || '}'
"""


def upgrade() -> None:
    op.add_column("rooms", sa.Column("options", sa.Text()))
    op.add_column("rooms", sa.Column("unhurried", sa.Boolean()))
    op.add_column("rooms", sa.Column("seat_names", sa.Text()))
    op.execute(_GATHER)
    with op.batch_alter_table("rooms") as rooms:
        rooms.alter_column("options", nullable=False)
        rooms.alter_column("unhurried", nullable=False)
        for name in ("first", "seals", "deck_end", "move_seconds", "bot"):
            rooms.drop_column(name)
