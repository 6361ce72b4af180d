"""The one path of a change to a room: load, decide, commit, publish."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence, Set
from functools import reduce
from typing import Final

from app.base.clock import Clock
from app.base.ids import is_id, new_id
from app.base.locks import RoomLocks
from app.base.refusals import Refusal
from app.live.hub import Hub
from app.play.queries import journal
from app.play.queries.journal import Change, Gone
from app.play.stored_events import Head, decode, encode
from app.play.uptime import Uptime
from app.room.commands import AskCallOff, CallTime, Close, Command
from app.room.dealer import Dealer
from app.room.decide import decide, opening, rematch_opening
from app.room.events import Event, Joined, Moved, RematchMade
from app.room.options import Options
from app.room.state import NamedRoom, Players, Room, apply, restore
from app.room.timing import UNTIMED, first_move_grace
from app.rules import Move
from app.store.batches import batches
from app.store.database import Database
from app.store.notices import Notice
from app.store.writer import Conflict

CACHED_ROOMS: Final = 500
"""Besides the watched ones, which the hub holds."""
_RACES_BEFORE_GIVING_UP: Final = 20


class Rooms:
    def __init__(self, database: Database, hub: Hub, uptime: Uptime, clock: Clock, dealer: Dealer) -> None:
        self.after_commit: list[Callable[[NamedRoom, Sequence[Event]], None]] = []
        """Called in the process that made the change, and only there. They must not block or raise."""
        self._database, self._hub, self._uptime = database, hub, uptime
        self._clock, self._dealer = clock, dealer
        self._cache: OrderedDict[str, NamedRoom] = OrderedDict()
        self._locks = RoomLocks()

    async def open(
        self, host: str, options: Options, invited: str | None = None, seat_names: Sequence[str] | None = None
    ) -> NamedRoom:
        if options.allowance:
            await self._uptime.settle()
        return await self._open(self.draft(host, options, invited)._replace(seat_names=seat_names))

    async def open_at(self, host: str, options: Options, dealer: Dealer, moves: Sequence[Move]) -> NamedRoom:
        """An untimed match with no guest to wait for, in which these legal moves have been played already."""
        events = [*opening(host, None, options, 0, dealer), *(Moved(move, UNTIMED) for move in moves)]
        return await self._open(self._first_change(new_id(), events))

    async def _open(self, change: Change) -> NamedRoom:
        try:
            await self._database.append(journal.append, [change], self.notices([change]))
        except Gone as gone:
            raise refusal_for(gone, change.room.players[:1]) from None
        return await self.opened(change)

    def draft(
        self, host: str, options: Options, invited: str | None = None, dealer: Dealer | None = None
    ) -> Change:
        """A new room, not yet stored."""
        events = opening(host, None, options, self._uptime.now(), dealer or self._dealer, invited)
        return self._first_change(new_id(), events)

    async def draft_between(self, pairs: Iterable[tuple[str, str]], options: Options) -> list[Change]:
        """A tournament's matches, which begin at once."""
        await self._uptime.settle()
        start = self._uptime.now() + first_move_grace(options, later_round=False)
        return [self._first_change(new_id(), opening(*pair, options, start, self._dealer)) for pair in pairs]

    async def opened(self, change: Change) -> NamedRoom:
        """Announce a draft that has been stored."""
        state = await self.read(change.room.id)
        self._committed(state, change.events)
        return state

    async def read(self, room_id: str) -> NamedRoom:
        """The room as the database has it now."""
        cached = self.cached(room_id)
        if cached and await self._is_current(cached):
            return self.cached(room_id) or cached  # a move may have landed during the check
        async with self._locks[room_id]:
            return await self._load(room_id)

    async def catch_up(self, room_id: str) -> None:
        """Another process has changed the room: read only the events that are new."""
        async with self._locks[room_id]:
            cached = self.cached(room_id)
            news = (
                await self._database.read(journal.events_after, room_id, cached.room.version)
                if cached
                else []
            )
            if not cached or any(isinstance(event, Joined) for event in news):
                await self._load(room_id)
            elif news:
                self._publish(NamedRoom(reduce(apply, news, cached.room), cached.names))

    async def refresh(self, room_ids: Iterable[str]) -> None:
        """Bring these watched rooms up to date, when it is not known which have changed."""
        for some in batches(room_ids):
            heads = await self._database.read(journal.heads, some)
            for room_id in some:
                audience = self._hub.audiences.get(room_id)
                if audience and heads.get(room_id) != head_of(audience.state):
                    await self._reload(room_id)

    async def change(self, room_id: str, command: Command) -> NamedRoom:
        """Returns only once the change is durable. Raises `Refusal`."""
        async with self._locks[room_id]:
            state = self.cached(room_id)
            current = False
            for _ in range(_RACES_BEFORE_GIVING_UP):
                if not state:
                    state, current = await self._load(room_id), True
                if state.room.options.allowance or isinstance(command, AskCallOff):
                    await self._uptime.settle()
                try:
                    events = decide(state.room, command, self._uptime.now(), self._dealer)
                    if events:
                        # No check first: if the cache was behind, the events' key refuses the write.
                        return await self._commit(state, events)
                    if current or await self._is_current(state):
                        return state
                except Gone as gone:
                    if current and not isinstance(command, (CallTime, Close)):
                        raise refusal_for(gone, command.by) from None
                except Conflict:
                    pass
                except Refusal as refusal:
                    if current or refusal.status == 503 or await self._is_current(state):
                        raise
                state = None
        raise Refusal("busy")

    def cached(self, room_id: str) -> NamedRoom | None:
        audience = self._hub.audiences.get(room_id)
        return audience.state if audience else self._cache.get(room_id)

    def uncache(self, players: Set[str] | None) -> None:
        """Drop the rooms of players who may have been renamed or merged, or with None all rooms."""
        for room_id, state in list(self._cache.items()):
            if players is None or not players.isdisjoint(state.room.concerned):
                del self._cache[room_id]

    def notices(self, changes: Sequence[Change]) -> list[Notice]:
        """A lone move travels with its notice, so that no other process has to read it back."""
        return [
            ("room", room.id, room.version, is_lobby_news(room, events), _lone_move(events), *room.concerned)
            for room, events, *_ in changes
        ]

    def heard_move(self, room_id: str, version: int, move: str | None) -> bool:
        """Take in another process's change to a room. Returns False if it has to be read, by `catch_up`."""
        state = self.cached(room_id)
        if not state or state.room.version >= version:
            return True
        if move and state.room.version == version - 1 and not self._locks.taken(room_id):
            self._publish(NamedRoom(apply(state.room, decode(move)), state.names))
            return True
        return room_id not in self._hub.audiences

    async def _is_current(self, state: NamedRoom) -> bool:
        return await self._database.read(journal.head, state.room.id) == head_of(state)

    async def _reload(self, room_id: str) -> None:
        try:
            await self.read(room_id)
        except Refusal as refusal:
            if refusal.status == 503:
                raise
            if audience := self._hub.audiences.get(room_id):
                for watcher in audience.watchers:
                    watcher.dismiss(refusal)

    async def _load(self, room_id: str) -> NamedRoom:
        """Hold the room's lock, or this could replace a newer state with an older."""
        if not is_id(room_id):
            raise Refusal("room_not_found")
        state = await self._database.read(journal.load, room_id)
        cached = self.cached(room_id)
        if not cached or head_of(cached) != head_of(state):
            self._publish(state)
        return state

    async def _commit(self, before: NamedRoom, events: list[Event]) -> NamedRoom:
        room = reduce(apply, events, before.room)
        changes = [Change(room, events, self._clock(), before.room)]
        if isinstance(made := events[-1], RematchMade):  # in one transaction, so there is one room or none
            rematch = self._first_change(made.room, rematch_opening(room, self._uptime.now(), self._dealer))
            changes.append(
                rematch._replace(seat_names=before.names.seated if room.options.one_device else None)
            )
        names = before.names
        if len(room.players) > len(names.seated):
            names = await self._database.read(journal.with_guest, names, room.players[1])
        await self._database.append(
            journal.append, changes, self.notices(changes) if self._database.shared else ()
        )
        for change in changes:
            self._publish(state := NamedRoom(change.room, names))
            self._committed(state, change.events)
        return NamedRoom(room, names)

    def _first_change(self, room_id: str, events: list[Event]) -> Change:
        return Change(restore(room_id, events), events, self._clock())

    def _publish(self, state: NamedRoom) -> None:
        self._cache[state.room.id] = state
        self._cache.move_to_end(state.room.id)
        if len(self._cache) > CACHED_ROOMS:
            self._cache.popitem(last=False)
        self._hub.publish(state)

    def _committed(self, state: NamedRoom, events: Sequence[Event]) -> None:
        for listener in self.after_commit:
            listener(state, events)


def _lone_move(events: Sequence[Event]) -> str | None:
    return encode(events[0]) if len(events) == 1 and isinstance(events[0], Moved) else None


def head_of(state: NamedRoom) -> Head:
    return Head(state.room.version, state.room.players, state.room.invited, state.names)


def refusal_for(gone: Gone, asker: Players) -> Refusal:
    if not gone.forgotten:  # asking again finds whom the device plays as now
        return Refusal("busy")
    return Refusal("unauthorized" if gone.player in asker else "opponent_gone")


def is_lobby_news(room: Room, events: Sequence[Event]) -> bool:
    """Whether these events open, fill or cancel a public table."""
    return room.options.public and (not room.match or isinstance(events[0], Joined))
