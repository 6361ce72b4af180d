"""Every way into a match: opening a table or a challenge, joining one, "Play anyone", and a rematch."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from app.base import limits
from app.base.clock import Clock
from app.base.ids import new_id
from app.base.limits import Limits
from app.base.refusals import Refusal
from app.base.text import checked_name
from app.friends.circle import Circle
from app.friends.queries import has_blocked
from app.live.hub import Hub
from app.lobby import queries
from app.play.lists import Lists
from app.play.queries import lists
from app.play.queries.journal import Gone
from app.play.rooms import Rooms, refusal_for
from app.ratings.queries import require_handles
from app.room.commands import AskRematch, Join
from app.room.options import DAY_SECONDS, NoShow, Options
from app.room.shapes import RoomList
from app.room.state import NamedRoom, Players, Room
from app.rules import Seat
from app.store.database import Database

HOST_AWAY_MS: Final = 180_000


class Tables:
    def __init__(
        self,
        database: Database,
        rooms: Rooms,
        listing: Lists,
        circle: Circle,
        hub: Hub,
        clock: Clock,
        caps: Limits,
    ) -> None:
        self._database, self._rooms, self._lists, self._hub = database, rooms, listing, hub
        self._circle, self._clock, self._limits = circle, clock, caps

    async def offered(self, players: Players, offset: int, limit: int) -> RoomList:
        found = await self._database.read(
            queries.open_tables, players, self._clock() - HOST_AWAY_MS, offset, limit + 1
        )
        return self._lists.page(found, players, offset, limit)

    async def open_room(
        self, player: str, options: Options, against: str | None, names: Sequence[str] | None = None
    ) -> NamedRoom:
        if options.waits:
            await self._check_waiting_rooms(player)
        invited = None if against is None else await self._circle.to_challenge(player, against)
        await self._check_fit(options, player, *filter(None, [invited]))
        return await self._rooms.open(player, options, invited, names and [*map(checked_name, names)])

    async def join(self, room_id: str, by: Players) -> NamedRoom:
        room = (await self._rooms.read(room_id)).room
        if room.status == "waiting" and await self._database.read(has_blocked, room.players[0], by[0]):
            raise Refusal("not_invited")
        if room.status == "waiting" and (room.invited in by if room.invited else room.seat_of(by) is None):
            await self._check_fit(room.options, room.players[0], room.invited or by[0])
            await self._check_present(room, 0)
        return await self._rooms.change(room_id, Join(by))

    async def ask_rematch(self, room_id: str, by: Players, no_show: NoShow | None, address: str) -> NamedRoom:
        room, names = await self._rooms.read(room_id)
        if room.seat_of(by) is not None and not room.rematch:
            if not all(names.seated):
                raise Refusal("opponent_gone")
            if room.status == "finished" and room.match:
                await self._circle.check_welcome(*room.players)
                await self._check_fit(room.options.but(public=False), *room.players)
                for offerer in set(room.rematch_asked) - {room.seat_of(by)}:
                    await self._check_present(room, offerer)
            self._limits.spend(limits.NEW_ROOMS, address)
        return await self._rooms.change(room_id, AskRematch(by, new_id(), no_show))

    async def play_anyone(self, players: Players, options: Options) -> NamedRoom:
        await self._check_waiting_rooms(players[0])
        await self._check_fit(options, players[0])
        tried: list[str] = []
        while len(tried) < 20:
            draft, since = self._rooms.draft(players[0], options), self._clock() - HOST_AWAY_MS
            find = partial(queries.table_for, who=players, seen_since=since, opening=draft, but=tried)
            # Other processes hear of the draft even if it is not needed; they only read their lists again.
            try:
                tried.append(room_id := await self._database.write(find, self._rooms.notices([draft])))
            except Gone as gone:
                raise refusal_for(gone, players) from None
            if room_id == draft.room.id:
                return await self._rooms.opened(draft)
            try:
                return await self._rooms.change(room_id, Join(players))
            except Refusal as refusal:  # taken, cancelled or damaged
                if refusal.status in (401, 503):
                    raise
        raise Refusal("busy")

    async def drop_unjoined(self, before: int) -> None:
        """In small transactions, so that moves pass between them."""
        while await self._database.write(partial(queries.drop_unjoined_rooms, before=before)):
            self._database.behind = True  # someone may be watching one

    async def _check_fit(self, options: Options, *players: str) -> None:
        if options.rated:
            await self._database.read(require_handles, players)
        if options.public and await self._database.read(queries.any_bot, players):
            raise Refusal("no_bots")

    async def _check_present(self, room: Room, seat: Seat) -> None:
        """A rated match cannot be called off, so its clock must not start for someone who has long gone."""
        if not room.options.rated or (room.options.allowance or 0) >= DAY_SECONDS:
            return
        player, sockets = room.players[seat], self._hub.presence.total(room.id)
        here = (sockets.guest if seat else sockets.host) or player in self._hub.attendance
        if not (here or await self._database.read(queries.was_seen, player, self._clock() - HOST_AWAY_MS)):
            raise Refusal("opponent_away")

    async def _check_waiting_rooms(self, player: str) -> None:
        if self._limits.enforced:
            waiting = await self._database.read(lists.live_ids, (player,), "waiting")
            self._limits.check(len(waiting), limits.WAITING_ROOMS, "too_many_rooms")
