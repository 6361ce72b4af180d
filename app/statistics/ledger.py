"""Keeping each player's sums up to date, and showing them."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Final

from app.base import limits
from app.base.limits import Limits
from app.base.refusals import Refusal
from app.base.text import is_handle
from app.play.lists import Lists
from app.play.queries import journal
from app.room.shapes import RoomList
from app.room.state import Players, Room
from app.rules import other
from app.statistics.queries import history, sums
from app.statistics.queries.history import Result
from app.statistics.queries.sums import Span
from app.statistics.replayed import figures_of_stored
from app.statistics.shapes import Period, Rivalry, Statistics, figures_view
from app.store.database import Database
from app.workers.lanes import Lane

_DAYS, _MONTHS = 30, 24
_COMPUTER: Final = Counter(
    rounds=200,
    rounds_won=195,
    rupees=15275,
    bonus=2274,
    camels=305,
    diamond=2725,
    gold=2495,
    silver=2620,
    cloth=1729,
    spice=1658,
    leather=1469,
    sales_1=430,
    sales_2=473,
    sales_3=412,
    sales_4=166,
    sales_5=68,
)
"""Of hard against medium, from `python -m tests.statistics.yardstick`."""


class Ledger:
    def __init__(self, database: Database, listing: Lists, lane: Lane, caps: Limits) -> None:
        self._database, self._lists, self._lane, self._limits = database, listing, lane, caps

    async def add_all(self) -> None:
        """A job. After an upgrade it works back through the old matches, a few at a time."""
        while old := await self._add_new():
            async with self._lane.worker("", 1) as worker:
                figures = await worker.call(figures_of_stored, await self._database.read(journal.stored, old))
            await self._database.write(partial(sums.add_results, figures=figures))

    async def _add_new(self) -> list[str]:
        """Returns some of the matches that must be replayed first, if there are any."""
        while True:
            due = await self._database.read(sums.unsummed)
            if not (ready := {id: figures for id, figures in due.items() if figures}):
                return [*due]
            await self._database.write(partial(sums.add_results, figures=ready))

    async def statistics(self, who: Players) -> Statistics:
        complete = await self._catch_up()
        total = await self._database.read(sums.latest, who, "all", 1)
        return {
            "total": figures_view(total.get("", Counter())),
            "days": await self._periods(who, "day", _DAYS),
            "months": await self._periods(who, "month", _MONTHS),
            "computer": figures_view(_COMPUTER),
            "public": await self._database.read(sums.is_public, who[0]),
            "complete": complete,
        }

    async def months(self, who: Players) -> list[Period]:
        await self._catch_up()
        return await self._periods(who, "month", None)

    async def _catch_up(self) -> bool:
        """So that a match that has just ended is in. Returns whether all are."""
        with suppress(Refusal):  # a full disk must not stop reads
            return not await self._add_new()
        return False

    async def _periods(self, who: Players, span: Span, limit: int | None) -> list[Period]:
        found = await self._database.read(sums.latest, who, span, limit)
        return [{"start": start, **figures_view(each)} for start, each in found.items()]

    async def shown_by(self, handle: str) -> Statistics:
        if not is_handle(handle):
            raise Refusal("player_not_found")
        return await self.statistics((await self._database.read(sums.shown_by, handle),))

    async def make_public(self, player: str, public: bool) -> None:
        self._limits.spend(limits.PLAYER_CHANGES, player)
        await self._database.write(partial(sums.make_public, player=player, public=public))

    async def history(
        self, who: Players, rival: str | None, result: Result | None, offset: int, limit: int
    ) -> RoomList:
        found = await self._database.read(history.matches, who, rival, result, offset, limit + 1)
        return self._lists.page(found, who, offset, limit)

    async def rivalry(self, who: Players, rival: str) -> Rivalry:
        return await self._database.read(history.rivalry, who, rival)

    async def rivalry_in(self, room: Room, who: Players) -> Rivalry:
        if (seat := room.seat_of(who)) is None:
            raise Refusal("not_seated")
        if room.match is None:
            raise Refusal("player_not_found", "Nobody has joined.")
        return await self.rivalry((room.players[seat],), room.options.bot or room.players[other(seat)])
