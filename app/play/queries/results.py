"""The result of each match, written in its last transaction. Ratings, statistics and tournaments read these."""

from collections.abc import Sequence
from typing import Final

import orjson
from sqlalchemy import Connection, insert, update

from app.room.figures import figures_of
from app.room.state import Room
from app.rules.cards import SEATS
from app.store.tables import results

_INSERT: Final = insert(results)


def figures_json(room: Room) -> str:
    rounds = room.match.rounds if room.match else ()
    return orjson.dumps([figures_of(rounds, seat) for seat in SEATS]).decode()


def note(connection: Connection, ended: Sequence[tuple[Room, int]]) -> None:
    """Each room comes with the time at which it ended."""
    rows = []
    for room, at in ended:
        options, decided = room.options, room.winner is not None
        guest = room.players[1] if options.waits else None
        rows.append(
            {
                "room_id": room.id,
                "at": at,
                "host": room.players[0],
                "guest": guest,
                "rival": guest or options.bot,
                "winner": room.winner,
                "figures": figures_json(room),
                "unsummed": at if decided and options.counts else None,
                "unrated": at if decided and options.rated else None,
            }
        )
    connection.execute(_INSERT, rows)


def merge(connection: Connection, old: str, new: str) -> None:
    connection.execute(update(results).where(results.c.host == old).values(host=new))
    connection.execute(update(results).where(results.c.guest == old).values(guest=new, rival=new))
