"""Getting out of an untimed match whose other player has vanished."""

from app.base.clock import Clock
from app.play.queries import journal
from app.play.rooms import Rooms
from app.room.commands import AskCallOff
from app.room.requests import silence_needed
from app.room.state import NamedRoom, Players
from app.store.database import Database


class CallOffs:
    def __init__(self, database: Database, rooms: Rooms, clock: Clock) -> None:
        self._database, self._rooms, self._clock = database, rooms, clock

    async def possible_from(self, room_id: str, by: Players) -> int | None:
        """When they may ask, if no move comes first; None if they are not waiting for such a move."""
        room = (await self._rooms.read(room_id)).room
        if (needed := silence_needed(room, room.seat_of(by))) is None:
            return None
        _, at = await self._database.read(journal.last_change, room_id)
        return at + needed

    async def ask(self, room_id: str, by: Players) -> NamedRoom:
        await self._rooms.read(room_id)  # so that a wrong id is refused as one
        ply, at = await self._database.read(journal.last_change, room_id)
        return await self._rooms.change(room_id, AskCallOff(by, ply, self._clock() - at))
