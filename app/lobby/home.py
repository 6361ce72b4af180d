"""The sockets that keep home pages live."""

from collections.abc import Iterable, Sequence, Set
from typing import Final, Literal

from typing_extensions import TypedDict

from app.base.clock import Clock
from app.base.refusals import Refusal
from app.friends.queries import estranged_pairs
from app.live.frames import encoded
from app.live.hub import Hub
from app.live.watcher import Watcher
from app.lobby import queries
from app.lobby.tables import HOST_AWAY_MS
from app.play.lists import PAGE, Lists
from app.play.queries.lists import Summary
from app.play.rooms import Rooms, is_lobby_news
from app.players.queries import people
from app.room.events import Event
from app.room.shapes import ListedRoom
from app.room.state import NamedRoom, Players
from app.store.database import Database


class TablesFrame(TypedDict):
    """The first page of open tables."""

    type: Literal["tables"]
    rooms: list[ListedRoom]


class MatchesFrame(TypedDict):
    """One of the player's own lists has changed."""

    type: Literal["matches"]


class HereFrame(TypedDict):
    """How many people have a page of this site in front of them, to within a twentieth."""

    type: Literal["here"]
    count: int


_VOUCH_MS: Final = 30_000
_REFRESH_MS: Final = 5000
"""Hosts leave and return without any change to a room."""
_MATCHES_CHANGED: Final = encoded(MatchesFrame(type="matches"))


class Homes:
    def __init__(self, database: Database, rooms: Rooms, listing: Lists, hub: Hub, clock: Clock) -> None:
        self.watchers: dict[Watcher, Players] = {}
        self._database, self._lists, self._hub, self._clock = database, listing, hub, clock
        self._by_player: dict[str, set[Watcher]] = {}
        self._tables: list[Summary] = []
        self._estranged: set[tuple[str, str]] = set()
        self._vouched_at = self._count = 0
        self._untold: set[Watcher] = set()
        """Those that have come since the count was last told."""
        self._read_at: int | None = None
        """None when the tables are known to have changed."""
        hub.on_put_off = self.all_changed
        rooms.after_commit.append(self._after_commit)

    async def add(self, watcher: Watcher) -> None:
        await self._refresh()
        self.follow(watcher)
        self._untold.add(watcher)

    def follow(self, watcher: Watcher) -> None:
        """Also for a watcher whose players have changed."""
        self.remove(watcher)
        self.watchers[watcher] = watcher.players
        for player in watcher.players:
            self._by_player.setdefault(player, set()).add(watcher)
        self._show([watcher])

    def remove(self, watcher: Watcher) -> None:
        for player in self.watchers.pop(watcher, ()):
            self._by_player[player].remove(watcher)
            if not self._by_player[player]:
                del self._by_player[player]

    def of(self, players: Set[str] | None) -> set[Watcher]:
        """These players' watchers, or with None everyone's."""
        if players is None:
            return set(self.watchers)
        return {watcher for player in players for watcher in self._by_player.get(player, ())}

    def changed(self, players: Iterable[str], tables: bool) -> None:
        if tables:
            self._read_at = None
        for player in players:
            for watcher in self._by_player.get(player, ()):
                watcher.push("matches", _MATCHES_CHANGED)

    def all_changed(self) -> None:
        self.changed(self._by_player, tables=True)

    async def keep_live(self) -> None:
        """Run often: however many tables changed since, it reads them once."""
        if self.watchers:
            await self._refresh()

    async def tell_count(self) -> None:
        """Run every second or so. In a crowd someone is always arriving, so only a twentieth more or less is news."""
        count = len(self._hub.attendance) if self.watchers else 0
        if abs(count - self._count) <= self._count // 20:
            count = self._count
        frame = encoded(HereFrame(type="here", count=count))
        for watcher in self.watchers if count != self._count else self._untold:
            watcher.push("here", frame)
        self._count, self._untold = count, set()

    async def vouch_for_hosts(self) -> None:
        """An open socket makes no requests, but its player is still here."""
        if abs(self._clock() - self._vouched_at) < _VOUCH_MS:
            return
        self._vouched_at = self._clock()
        connected = {player for watcher in self._hub.watchers() for player in watcher.players} | set(
            self._by_player
        )
        if connected and (
            here := [host for host in await self._database.read(queries.waiting_hosts) if host in connected]
        ):
            await self._database.write(lambda connection: people.seen(connection, here, self._clock()))

    def _after_commit(self, state: NamedRoom, events: Sequence[Event]) -> None:
        self.changed(state.room.concerned, is_lobby_news(state.room, events))

    async def _refresh(self) -> None:
        now = self._clock()
        if self._read_at is not None and abs(now - self._read_at) < _REFRESH_MS:
            return
        self._read_at = now
        try:
            tables = await self._database.read(queries.open_tables, (), now - HOST_AWAY_MS, 0, PAGE)
            hosts = [host for table in tables if (host := table.players[0])]
            estranged = await self._database.read(estranged_pairs, hosts) if hosts else set()
        except Refusal:
            self._read_at = None
            raise
        if (tables, estranged) != (self._tables, self._estranged):
            self._tables, self._estranged = tables, estranged
            self._show(self.watchers)

    def _show(self, watchers: Iterable[Watcher]) -> None:
        """Nearly everyone gets the same frame: all but the hosts, and those kept from a host by a block."""
        special = {table.players[0] for table in self._tables} | {player for player, _ in self._estranged}
        frames: dict[Players, str] = {}
        for watcher in watchers:
            viewer = watcher.players if special.intersection(watcher.players) else ()
            if viewer not in frames:
                listed = [
                    self._lists.listed(table, viewer)
                    for table in self._tables
                    if not (viewer and (viewer[0], table.players[0]) in self._estranged)
                ]
                frames[viewer] = encoded(TablesFrame(type="tables", rooms=listed))
            watcher.push("tables", frames[viewer])
