"""Whether a rating is at stake. While it is, a player keeps their handle and cannot become another player."""

from sqlalchemy import Connection

from app.play.queries import lists
from app.room.state import Players
from app.tournaments.queries import entries


def rating_at_stake(connection: Connection, who: Players) -> bool:
    return lists.in_a_rated(connection, who) or entries.in_a_rated(connection, who)
