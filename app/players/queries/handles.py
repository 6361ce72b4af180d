"""Handles: names that belong to one player, in any letter case."""

from typing import Final

from sqlalchemy import Connection, delete, exists, insert, select, update
from typing_extensions import TypedDict

from app.base.clock import DAY_MS
from app.base.ids import hashed
from app.base.refusals import Refusal
from app.players.queries import people
from app.players.queries.people import Visitor
from app.players.queries.stakes import rating_at_stake
from app.ratings.queries import Rating, RatingChange, changes_of, rating_of
from app.store.tables import players, retired_handles

RETIRED_MS: Final = 180 * DAY_MS
_RETIRED_A_PLAYER: Final = 3
"""Or one player could hold back any number, by taking them in turn."""
_IN_A_GRAPH: Final = 200
_RESERVED: Final = ("admin", "computer", "jaipur", "moderator", "support")


class Profile(TypedDict):
    """`since` is when the player first came. `you` says whether they are the asker.

    `history` has the latest changes of the rating, the oldest first.
    """

    handle: str
    name: str
    is_bot: bool
    rating: Rating
    history: list[RatingChange]
    shows_statistics: bool
    since: int
    you: bool


def profile(connection: Connection, handle: str, asker: str | None, now: int) -> Profile | None:
    row = connection.execute(select(players).where(players.c.handle_key == handle.lower())).first()
    if not row:
        return None
    return {
        "handle": row.handle,
        "name": row.name,
        "is_bot": bool(row.bot_since),
        "rating": rating_of(connection, row.id, now),
        "history": changes_of(connection, row.id, _IN_A_GRAPH),
        "shows_statistics": row.shows_statistics,
        "since": row.created_at,
        "you": row.id == asker,
    }


def change(connection: Connection, me: Visitor, handle: str | None, now: int) -> None:
    player = people.acting(connection, me).player
    if not handle:
        if rating_at_stake(connection, (player,)):
            raise Refusal("rating_at_stake")
        connection.execute(update(players).where(players.c.id == player).values(shows_statistics=False))
    retire(connection, player, now)
    if handle:
        key = handle.lower()
        of_key = retired_handles.c.hash == hashed(key)
        retired = connection.execute(select(retired_handles).where(of_key)).first()
        held_back = retired and retired.player_id != player and now < retired.at + RETIRED_MS
        if (
            held_back
            or key in _RESERVED
            or connection.scalar(select(exists().where(players.c.handle_key == key)))
        ):
            raise Refusal("handle_taken")
        connection.execute(delete(retired_handles).where(of_key))
        connection.execute(
            update(players).where(players.c.id == player).values(handle=handle, handle_key=key)
        )
    own = retired_handles.c.player_id == player
    newest = (
        select(retired_handles.c.hash)
        .where(own)
        .order_by(retired_handles.c.at.desc())
        .limit(_RETIRED_A_PLAYER)
    )
    connection.execute(delete(retired_handles).where(own, retired_handles.c.hash.not_in(newest)))


def retire(connection: Connection, player: str, now: int) -> None:
    if key := connection.scalar(select(players.c.handle_key).where(players.c.id == player)):
        connection.execute(update(players).where(players.c.id == player).values(handle=None, handle_key=None))
        connection.execute(insert(retired_handles), {"hash": hashed(key), "player_id": player, "at": now})


def drop_retired(connection: Connection, now: int) -> None:
    connection.execute(delete(retired_handles).where(retired_handles.c.at < now - RETIRED_MS))
