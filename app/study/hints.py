"""The move that the hardest computer would play in the asker's seat."""

from typing import Final

from typing_extensions import TypedDict

from app.base import limits
from app.base.limits import Limits
from app.base.refusals import Refusal
from app.play.rooms import Rooms
from app.room.shapes import View
from app.room.state import NamedRoom, Players
from app.room.views import room_view
from app.rules import MoveJson
from app.study.advice import advice
from app.study.verdicts import Reason
from app.workers.lanes import Lane

_QUEUE: Final = 10
"""Of one player's hints. However many players ask, each is answered, and with the whole search."""


class Hint(TypedDict):
    """`move` is for the position after `ply` moves. `reason` is what the moves that come nearest to it do worse."""

    ply: int
    move: MoveJson
    reason: Reason | None


class Hints:
    def __init__(self, rooms: Rooms, lane: Lane, caps: Limits) -> None:
        self._rooms, self._lane, self._limits = rooms, lane, caps

    async def give(self, room_id: str, asker: Players, address: str) -> Hint:
        view = _view_to_hint(await self._rooms.read(room_id), asker)
        self._limits.spend(limits.HINTS, address)
        async with self._lane.worker(asker[0], _QUEUE) as worker:
            move, reason = await worker.call(advice, view)
        return {"ply": view["ply"], "move": move, "reason": reason}


def _view_to_hint(state: NamedRoom, asker: Players) -> View:
    """Raises `Refusal` unless the asker is in turn against the computer."""
    room = state.room
    seat = room.seat_of(asker)
    if seat is None:
        raise Refusal("not_seated")
    if not room.options.bot or room.options.daily:
        raise Refusal("no_hints")
    if room.turn != seat:
        raise Refusal("match_over" if room.turn is None else "not_your_turn")
    return room_view(room, state.names, seat)
