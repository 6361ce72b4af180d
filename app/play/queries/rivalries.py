"""Running scores. Each is added to in the transaction that decides a match, so it counts exactly once."""

from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import Connection, delete, func, or_, select, text
from typing_extensions import TypedDict

from app.room.options import Level
from app.room.state import BOT, BOT_NAME, Players, Room
from app.rules import other
from app.rules.cards import SEATS
from app.store.tables import players, rivalries

# Both databases take this, though SQLAlchemy has a form of it for each.
_ADD: Final = text(
    "INSERT INTO rivalries (player_id, rival, won, lost, last_at) VALUES (:player_id, :rival, :won, :lost, :last_at) "
    "ON CONFLICT (player_id, rival) DO UPDATE "
    "SET won = rivalries.won + excluded.won, lost = rivalries.lost + excluded.lost, "
    "last_at = CASE WHEN excluded.last_at > rivalries.last_at THEN excluded.last_at ELSE rivalries.last_at END"
)


class Tally(TypedDict):
    name: str
    bot: Level | None
    won: int
    lost: int


def count(connection: Connection, decided: Sequence[tuple[Room, int]]) -> None:
    """Each room comes with the time at which it was won. One that does not count still makes its players friends."""
    rows = []
    for room, at in decided:
        for seat in SEATS:
            player, rival, options = room.players[seat], room.players[other(seat)], room.options
            won, lost = (int(options.counts and room.winner == each) for each in (seat, other(seat)))
            if player != BOT and (options.counts or options.waits):
                rows.append(
                    {
                        "player_id": player,
                        "rival": options.bot or rival,
                        "won": won,
                        "lost": lost,
                        "last_at": at,
                    }
                )
    _add(connection, rows)


def tallies(connection: Connection, who: Players, limit: int) -> list[Tally]:
    """Of the latest opponents. A match between two of `who` counts for the first of them."""
    latest = func.max(rivalries.c.last_at)
    sides = [
        (rivalries.c.player_id == each) & rivalries.c.rival.not_in(who[:rank])
        for rank, each in enumerate(who)
    ]
    query = (
        select(rivalries.c.rival, players.c.name, func.sum(rivalries.c.won), func.sum(rivalries.c.lost))
        .outerjoin_from(rivalries, players, players.c.id == rivalries.c.rival)
        .where(or_(*sides), rivalries.c.won + rivalries.c.lost > 0)
        .group_by(rivalries.c.rival, players.c.name)
        .order_by(latest.desc(), rivalries.c.rival)
    )
    if len(who) == 1:  # the same, read straight from the index
        columns = rivalries.c.rival, players.c.name, rivalries.c.won, rivalries.c.lost
        query = (
            query.with_only_columns(*columns)
            .group_by(None)
            .order_by(None)
            .order_by(rivalries.c.last_at.desc())
        )
    return [
        {
            "name": BOT_NAME if name is None else name,
            "bot": rival if name is None else None,
            "won": won,
            "lost": lost,
        }
        for rival, name, won, lost in connection.execute(query.limit(limit))
    ]


def against(connection: Connection, who: Players, rivals: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Won and lost, for those of `rivals` whom they have played."""
    query = (
        select(rivalries.c.rival, func.sum(rivalries.c.won), func.sum(rivalries.c.lost))
        .where(rivalries.c.player_id.in_(who), rivalries.c.rival.in_(rivals))
        .group_by(rivalries.c.rival)
    )
    return {rival: (won, lost) for rival, won, lost in connection.execute(query)}


def merge(connection: Connection, old: str, new: str) -> None:
    either_way = or_(rivalries.c.player_id == old, rivalries.c.rival == old)
    rows = [row._asdict() for row in connection.execute(select(rivalries).where(either_way))]
    connection.execute(delete(rivalries).where(either_way))
    _add(connection, [{name: new if value == old else value for name, value in row.items()} for row in rows])


def forget(connection: Connection, who: Players) -> None:
    """Their opponents keep their own side of the score."""
    connection.execute(delete(rivalries).where(rivalries.c.player_id.in_(who)))


def _add(connection: Connection, rows: list[dict[str, Any]]) -> None:
    if rows:  # in one order everywhere, so that two processes cannot deadlock
        connection.execute(_ADD, sorted(rows, key=lambda row: (row["player_id"], row["rival"])))
