"""The rooms that wait for a guest."""

from collections.abc import Sequence
from typing import Any, Final, get_args

from sqlalchemy import Connection, Select, and_, delete, exists, or_, select

from app.friends.queries import estranged
from app.play.queries import journal
from app.play.queries.journal import HOST_IS_PERSON, HOST_SEEN_AT, WITH_PLAYERS, Change
from app.play.queries.lists import SUMMARIES, Summary, summaries
from app.play.stored_events import options_text
from app.room.options import First
from app.room.state import Players
from app.store.tables import players, rooms
from app.store.turns import take_turns

_DROPPED_AT_ONCE: Final = 200


def open_tables(
    connection: Connection, viewer: Players, seen_since: int, offset: int, limit: int
) -> list[Summary]:
    return summaries(connection, _offered(SUMMARIES, viewer, seen_since), offset, limit)


def table_for(
    connection: Connection, who: Players, seen_since: int, opening: Change, but: Sequence[str]
) -> str:
    """The oldest fitting table of a stranger, else one's own, else `opening`, which is then stored.

    Callers take turns, so that two who ask at once meet instead of opening a table each.
    """
    take_turns(connection, "pairing")
    alike = [options_text(opening.room.options.but(first=first)) for first in get_args(First)]
    fitting = (
        select(rooms.c.id)
        .select_from(WITH_PLAYERS)
        .where(rooms.c.options.in_(alike))
        # The table of a player who is kept apart is not ours to play at.
        .where(rooms.c.host.not_in(who[1:]), rooms.c.id.not_in(but))
        .order_by(rooms.c.host == who[0])
    )
    found: str | None = connection.scalar(_offered(fitting, who, seen_since).limit(1))
    if not found:
        journal.append(connection, [opening])
    return found or opening.room.id


def waiting_hosts(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(rooms.c.host).where(rooms.c.status == "waiting", rooms.c.public)).all()


def any_bot(connection: Connection, who: Sequence[str]) -> bool:
    return bool(
        connection.scalar(select(exists().where(players.c.id.in_(who), players.c.bot_since.is_not(None))))
    )


def was_seen(connection: Connection, player: str, moment: int) -> bool:
    return bool(
        connection.scalar(select(exists().where(players.c.id == player, players.c.seen_at >= moment)))
    )


def drop_unjoined_rooms(connection: Connection, before: int) -> int:
    # The outer test is repeated for a guest who joins while this waits for the row.
    unjoined = and_(rooms.c.status.in_(("waiting", "cancelled")), rooms.c.created_at < before)
    some = select(rooms.c.id).where(unjoined).limit(_DROPPED_AT_ONCE)
    return connection.execute(delete(rooms).where(rooms.c.id.in_(some), unjoined)).rowcount


def _offered(query: Select[*tuple[Any, ...]], viewer: Players, seen_since: int) -> Select[*tuple[Any, ...]]:
    if viewer:
        query = query.where(~estranged(rooms.c.host, viewer[0]))
    attended = or_(seen_since <= HOST_SEEN_AT, rooms.c.unhurried)
    return query.where(rooms.c.status == "waiting", rooms.c.public, attended, HOST_IS_PERSON).order_by(
        rooms.c.created_at, rooms.c.id
    )
