"""Keeping the ratings up to date, and showing them."""

from contextlib import suppress
from typing import Final

from typing_extensions import TypedDict

from app.base.clock import Clock
from app.base.refusals import Refusal
from app.live.attendance import Attendance
from app.play.rooms import Rooms
from app.ratings import queries
from app.ratings.queries import Leader, RatingChange
from app.store.database import Database

_LEADERS: Final = 100
_BOTS_LOOKED_AT: Final = 500


class Leaderboards(TypedDict):
    """`people` and `bots` are the best first. `bots_here` can be challenged now, whatever their rating."""

    people: list[Leader]
    bots: list[Leader]
    bots_here: list[Leader]


class RatingBook:
    def __init__(self, database: Database, rooms: Rooms, attendance: Attendance, clock: Clock) -> None:
        self._database, self._rooms, self._attendance, self._clock = database, rooms, attendance, clock

    async def rate_due(self) -> None:
        """A job, and the first step of every read, so that a match that has ended is never seen unrated."""
        with suppress(Refusal):  # a full disk must not stop reads
            while await self._database.read(queries.any_due) and await self._database.write(queries.rate_due):
                pass

    async def changes_in(self, room_id: str) -> list[RatingChange | None]:
        """By seat."""
        room = (await self._rooms.read(room_id)).room
        await self.rate_due()
        return [*map((await self._database.read(queries.changes_in, room_id)).get, room.players)]

    async def leaderboards(self) -> Leaderboards:
        await self.rate_due()
        read, now = self._database.read, self._clock()
        bots = await read(queries.bots_by_id, now, _BOTS_LOOKED_AT)
        return {
            "people": await read(queries.leaders, False, now, _LEADERS),
            "bots": await read(queries.leaders, True, now, _LEADERS),
            "bots_here": [bot for id, bot in bots.items() if id in self._attendance][:_LEADERS],
        }
