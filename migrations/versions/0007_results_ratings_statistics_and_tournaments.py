"""A result for each finished match, and the ratings, statistics and tournaments that stand on them"""

from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# Options are stored without those at their default, so a name that is there is in use. Figures need a replay, which
# would hold up the start, so the server fills them in afterwards.
_COUNTS = " AND ".join(
    f"options NOT LIKE '%\"{name}\"%'" for name in ("takebacks", "head_start", "one_device", "daily")
)
_LEVELS = ("beginner", "easy", "herder", "medium", "jeweller", "hoarder", "swapper", "hard", "master")
_LEVEL = " ".join(f"WHEN options LIKE '%\"{level}\"%' THEN '{level}'" for level in _LEVELS)
_FILL = f"""
INSERT INTO results (room_id, at, host, guest, rival, winner, unsummed)
SELECT id, at, host, guest, coalesce(guest, CASE {_LEVEL} END), winner,
    CASE WHEN winner IS NOT NULL AND {_COUNTS} THEN at END
FROM (
    SELECT rooms.*, coalesce(
        (SELECT max(at) FROM events WHERE room_id = rooms.id AND body NOT LIKE '%"rematch%'), updated_at
    ) AS at FROM rooms WHERE status = 'finished'
) AS finished
"""
_SIDES = """
SELECT host AS player_id, rival, 1 - winner AS won, at, room_id FROM results WHERE unsummed IS NOT NULL
UNION ALL
SELECT guest, host, winner, at, room_id FROM results WHERE unsummed IS NOT NULL AND guest IS NOT NULL
ORDER BY player_id, rival, at, room_id
"""
_STREAKS = """
UPDATE rivalries SET streak = :streak, longest_won = :won, longest_lost = :lost
WHERE player_id = :player AND rival = :rival
"""


def upgrade() -> None:
    op.add_column("players", sa.Column("bot_since", sa.BigInteger()))
    op.add_column(
        "players", sa.Column("shows_statistics", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    _where_set("players", "bot_since")
    for name in ("streak", "longest_won", "longest_lost"):
        op.add_column("rivalries", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    _results()
    _ratings()
    _tournaments()
    connection = op.get_bind()
    connection.execute(sa.text(_FILL))
    streaks = []
    for (player, rival), sides in groupby(connection.execute(sa.text(_SIDES)), lambda side: side[:2]):
        runs = [len([*run]) * (1 if won else -1) for won, run in groupby(side.won for side in sides)]
        longest = {"won": max(0, *runs), "lost": -min(0, *runs)}
        streaks.append({"player": player, "rival": rival, "streak": runs[-1], **longest})
    if streaks:
        connection.execute(sa.text(_STREAKS), streaks)


def _owner(name: str, target: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Text(), sa.ForeignKey(target, ondelete="CASCADE"), primary_key=True)


def _counter(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Integer(), primary_key=True, autoincrement=False)


def _where_set(table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=is_set, postgresql_where=is_set)


def _results() -> None:
    op.create_table(
        "results",
        _owner("room_id", "rooms.id"),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("host", sa.Text(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("guest", sa.Text(), sa.ForeignKey("players.id")),
        sa.Column("rival", sa.Text()),
        sa.Column("winner", sa.Integer()),
        sa.Column("figures", sa.Text()),
        sa.Column("unsummed", sa.BigInteger()),
        sa.Column("unrated", sa.BigInteger()),
    )
    for seat in ("host", "guest"):
        op.create_index(f"ix_results_{seat}", "results", [seat, "winner", "at"])
    op.create_index("ix_results_rival", "results", ["host", "rival", "winner", "at"])
    _where_set("results", "unsummed")
    _where_set("results", "unrated")
    op.create_table(
        "statistics",
        _owner("player_id", "players.id"),
        sa.Column("span", sa.Text(), primary_key=True),
        sa.Column("start", sa.Text(), primary_key=True),
        sa.Column("figures", sa.Text(), nullable=False),
    )


def _ratings() -> None:
    op.create_table(
        "ratings",
        _owner("player_id", "players.id"),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("value", "deviation", "volatility")),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("opponents", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.BigInteger(), nullable=False, index=True),
    )
    op.create_table(
        "rating_changes",
        _owner("player_id", "players.id"),
        _counter("number"),
        sa.Column("room_id", sa.Text(), sa.ForeignKey("rooms.id"), nullable=False, index=True),
        sa.Column("rival", sa.Text(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        *(
            sa.Column(name, sa.Double(), nullable=False)
            for name in ("before", "after", "deviation", "weight")
        ),
    )
    op.create_index("ix_rating_changes_rival", "rating_changes", ["rival", "player_id"])


def _tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("organiser", sa.Text(), sa.ForeignKey("players.id"), index=True),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer()),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("by_hand", sa.Boolean(), nullable=False),
        sa.Column("bots", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("entered", sa.Integer(), nullable=False),
        sa.Column("pair_at", sa.BigInteger()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_tournaments_status", "tournaments", ["status", "created_at"])
    _where_set("tournaments", "pair_at")
    op.create_table(
        "entrants",
        _owner("tournament_id", "tournaments.id"),
        _counter("number"),
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id")),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_entrants_player_id", "entrants", ["player_id", "tournament_id"], unique=True)
    op.create_table(
        "pairings",
        _owner("tournament_id", "tournaments.id"),
        _counter("round"),
        _counter("one"),
        sa.Column("two", sa.Integer()),
        sa.Column("board", sa.Integer(), nullable=False),
        sa.Column("room_id", sa.Text(), sa.ForeignKey("rooms.id"), index=True),
        sa.Column("awaited", sa.Text()),
        sa.Column("outcome", sa.Text()),
        sa.Column("winner", sa.Integer()),
        sa.Column("margin", sa.Integer(), nullable=False),
    )
    _where_set("pairings", "awaited")
