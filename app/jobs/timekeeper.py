"""Ending the matches of players who overran their time."""

import asyncio

from app.hub import Hub
from app.room import CallTime
from app.service import Rooms
from app.store import rooms as room_store
from app.store.database import Database
from app.uptime import Uptime


async def keep_time(database: Database, rooms: Rooms, hub: Hub, uptime: Uptime) -> None:
    """The beat comes first: after an outage it puts every deadline off before any is called."""
    if await uptime.beat():
        for audience in hub.audiences.values():
            if audience.state.room.due is not None:
                hub.publish(audience.state)
    await database.look_for_outside_changes()
    overdue = await database.read(room_store.overdue, uptime.now())
    # One damaged room must not keep the others' clocks running.
    await asyncio.gather(*(rooms.change(room_id, CallTime()) for room_id in overdue), return_exceptions=True)
