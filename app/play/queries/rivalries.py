"""Running scores. Each is added to in the transaction that decides a match, so it counts exactly once."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Final

from sqlalchemy import Connection, and_, delete, func, or_, select, text, update
from typing_extensions import TypedDict

from app.play.stored_events import options_from
from app.room.options import Level
from app.room.state import BOT, BOT_NAME, Players, Room
from app.rules import other
from app.rules.cards import SEATS
from app.store.tables import players, results, rivalries, rooms

# Both databases take this, though SQLAlchemy has a form of it for each.
_STREAK: Final = (
    "(excluded.streak + CASE WHEN excluded.streak * rivalries.streak < 0 THEN 0 ELSE rivalries.streak END)"
)
_GREATER: Final = "{0} = CASE WHEN {1} > rivalries.{0} THEN {1} ELSE rivalries.{0} END"
_ADD: Final = text(
    "INSERT INTO rivalries (player_id, rival, won, lost, last_at, streak, longest_won, longest_lost) "
    "VALUES (:player_id, :rival, :won, :lost, :last_at, :streak, :longest_won, :longest_lost) "
    "ON CONFLICT (player_id, rival) DO UPDATE "
    f"SET won = rivalries.won + excluded.won, lost = rivalries.lost + excluded.lost, streak = {_STREAK}, "
    f"{_GREATER.format('last_at', 'excluded.last_at')}, {_GREATER.format('longest_won', _STREAK)}, "
    f"{_GREATER.format('longest_lost', f'-{_STREAK}')}"
)


class Tally(TypedDict):
    """`id` names this opponent in `/api/me/history` and `/api/me/rivals`."""

    id: str
    name: str
    is_bot: bool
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
                score = {
                    "won": won,
                    "lost": lost,
                    "streak": won - lost,
                    "longest_won": won,
                    "longest_lost": lost,
                }
                rows.append({"player_id": player, "rival": options.bot or rival, "last_at": at, **score})
    _add(connection, rows)


def tallies(connection: Connection, who: Players, limit: int) -> list[Tally]:
    """Of the latest opponents. A match between two of `who` counts for the first of them."""
    rival = rivalries.c.rival, players.c.name, players.c.bot_since
    latest = func.max(rivalries.c.last_at)
    sides = [
        (rivalries.c.player_id == each) & rivalries.c.rival.not_in(who[:rank])
        for rank, each in enumerate(who)
    ]
    query = (
        select(*rival, func.sum(rivalries.c.won), func.sum(rivalries.c.lost))
        .outerjoin_from(rivalries, players, players.c.id == rivalries.c.rival)
        .where(or_(*sides), rivalries.c.won + rivalries.c.lost > 0)
        .group_by(*rival)
        .order_by(latest.desc(), rivalries.c.rival)
    )
    if len(who) == 1:  # the same, read straight from the index
        query = (
            query.with_only_columns(*rival, rivalries.c.won, rivalries.c.lost)
            .group_by(None)
            .order_by(None)
            .order_by(rivalries.c.last_at.desc())
        )
    return [
        {
            "id": id,
            "name": BOT_NAME if name is None else name,
            "is_bot": bool(bot_since),
            "bot": id if name is None else None,
            "won": won,
            "lost": lost,
        }
        for id, name, bot_since, won, lost in connection.execute(query.limit(limit))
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
    """After the results have been merged: where both had played one rival, the streaks are counted again from those."""
    either_way = or_(rivalries.c.player_id == old, rivalries.c.rival == old)
    rows = [row._asdict() for row in connection.execute(select(rivalries).where(either_way))]
    rows = [{name: new if value == old else value for name, value in row.items()} for row in rows]
    of_new = select(rivalries.c.player_id, rivalries.c.rival).where(
        or_(rivalries.c.player_id == new, rivalries.c.rival == new)
    )
    shared = {*map(tuple, connection.execute(of_new))} & {(row["player_id"], row["rival"]) for row in rows}
    connection.execute(delete(rivalries).where(either_way))
    _add(connection, rows)
    for player, rival in shared:
        pair = rivalries.c.player_id == player, rivalries.c.rival == rival
        connection.execute(update(rivalries).where(*pair).values(_streaks(connection, player, rival)))


def _streaks(connection: Connection, player: str, rival: str) -> dict[str, int]:
    sides = (
        and_(results.c.host == one, results.c.rival == two) for one, two in ((player, rival), (rival, player))
    )
    query = select(results.c.host, results.c.winner, rooms.c.options).join_from(results, rooms)
    found = connection.execute(query.where(or_(*sides), results.c.winner.is_not(None)).order_by(results.c.at))
    wins = (row.winner == (row.host != player) for row in found if options_from(row.options).counts)
    runs = [0, *(len([*run]) * (1 if won else -1) for won, run in groupby(wins))]
    return {"streak": runs[-1], "longest_won": max(runs), "longest_lost": -min(runs)}


def forget(connection: Connection, who: Players) -> None:
    """Their opponents keep their own side of the score."""
    connection.execute(delete(rivalries).where(rivalries.c.player_id.in_(who)))


def _add(connection: Connection, rows: list[dict[str, Any]]) -> None:
    if rows:  # in one order everywhere, so that two processes cannot deadlock
        connection.execute(_ADD, sorted(rows, key=lambda row: (row["player_id"], row["rival"])))
