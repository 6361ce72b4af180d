"""Storing a round with its rooms, and taking in its results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Final

import orjson
from sqlalchemy import Connection, Row, and_, exists, insert, or_, select, update

from app.base.clock import DAY_MS
from app.play.queries import journal
from app.play.queries.journal import Change
from app.store.tables import entrants, pairings, results, rooms, tournaments
from app.store.turns import take_turns
from app.tournaments.queries.reading import load, versions
from app.tournaments.state import EntrantState, Pairing, Tournament

ORGANISERS_TIME_MS: Final = 30 * DAY_MS
"""A round that was to be started by hand begins by itself after this, since the organiser may have left."""

# A tournament's room always has a deadline while it is in play, unless it is damaged and so can never end.
_ENDED: Final = (
    select(pairings, results.c.winner.label("seat"), results.c.figures, rooms.c.ending, rooms.c.ply)
    .select_from(pairings.join(rooms, rooms.c.id == pairings.c.awaited).outerjoin(results))
    .where(pairings.c.awaited.is_not(None), or_(results.c.room_id.is_not(None), rooms.c.due.is_(None)))
)


def any_ended(connection: Connection, id: str | None = None) -> bool:
    query = _ENDED.where(pairings.c.tournament_id == id) if id else _ENDED
    return connection.execute(query.limit(1)).first() is not None


def settle(connection: Connection, now: int, id: str | None = None) -> None:
    """Give each pairing whose match has ended its outcome, in one tournament or in all."""
    take_turns(connection, "identity")
    ended = defaultdict[str, list[Pairing]](list)
    for row in connection.execute(_ENDED.where(pairings.c.tournament_id == id) if id else _ENDED).all():
        ended[row.tournament_id].append(_with_result(row))
        if row.ending == "time" and row.ply < 2:  # or every later round would wait for their clock too
            loser = entrants.c.number == (row.two, row.one)[row.seat]
            still_in = update(entrants).where(
                entrants.c.tournament_id == row.tournament_id, entrants.c.state == "in"
            )
            connection.execute(still_in.where(loser).values(state="absent"))
    for each, tables in ended.items():
        award(connection, each, tables, now)


def award(connection: Connection, id: str, tables: Sequence[Pairing], now: int) -> None:
    """Store these outcomes. With the last of a round, the next becomes due."""
    for table in tables:
        place = and_(
            pairings.c.tournament_id == id, pairings.c.round == table.round, pairings.c.one == table.one
        )
        outcome = {"outcome": table.outcome, "winner": table.winner, "margin": table.margin, "awaited": None}
        connection.execute(update(pairings).where(place).values(outcome))
    change(connection, id)
    if tables:
        _plan_next(connection, id, now)


def begin(
    connection: Connection, before: Tournament, tables: Sequence[Pairing], opened: Sequence[Change], now: int
) -> bool:
    """The next round, or without `tables` the end. Stores nothing, and returns False, if `before` is out of date."""
    take_turns(connection, "identity")
    if versions(connection, [before.id]).get(before.id) != before.version:
        return False
    if not tables:
        change(connection, before.id, status="finished", pair_at=None)
        return True
    if opened:
        journal.append(connection, opened)
    rows = [{**table._asdict(), "tournament_id": before.id, "awaited": table.room_id} for table in tables]
    connection.execute(insert(pairings), rows)
    # A round of walkovers is over at once.
    change(connection, before.id, round=before.round + 1, pair_at=None if opened else now)
    return True


def drop_unreachable(connection: Connection, id: str, player: str) -> None:
    """An entrant whom no device holds any more cannot be seated."""
    take_turns(connection, "identity")
    own = entrants.c.tournament_id == id, entrants.c.player_id == player
    connection.execute(update(entrants).where(*own).values(state="absent"))
    change(connection, id)


def set_state(connection: Connection, id: str, number: int, state: EntrantState) -> None:
    connection.execute(
        update(entrants)
        .where(entrants.c.tournament_id == id, entrants.c.number == number)
        .values(state=state)
    )


def change(connection: Connection, id: str, **values: object) -> None:
    connection.execute(
        update(tournaments).where(tournaments.c.id == id).values(version=tournaments.c.version + 1, **values)
    )


def _plan_next(connection: Connection, id: str, now: int) -> None:
    if not connection.scalar(
        select(exists().where(pairings.c.tournament_id == id, pairings.c.awaited.is_not(None)))
    ):
        tournament = load(connection, id)
        waits = tournament.by_hand and not tournament.all_paired
        change(connection, id, pair_at=now + ORGANISERS_TIME_MS * waits)


def _with_result(row: Row[*tuple[Any, ...]]) -> Pairing:
    table = Pairing(row.round, row.board, row.one, row.two, row.room_id, "void")
    if row.seat is None:
        return table
    own, other = (figures.get("rupees", 0) for figures in orjson.loads(row.figures))
    return table._replace(outcome="played", winner=(row.one, row.two)[row.seat], margin=own - other)
