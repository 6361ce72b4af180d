"""Clients that play whole matches by POST and on sockets, through any of several servers, and always retry."""

import asyncio
import json
import math
import random
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from app.rules.cards import HAND_LIMIT, SMALLEST_SALE
from tests.support.options import BETWEEN_TWO, ON_ONE_DEVICE
from tests.support.wire import Connection

PATIENCE = 90
"""Seconds without progress before a table counts as stuck."""


def some_move(view, chance):
    """A legal move, from the view alone, so that no request is spent on the list."""
    round = view["round"]
    hand, market = round["seats"][view["you"]]["hand"], round["market"]
    goods = [card for card in market if card != "camel"]
    moves = [{"kind": "take", "good": good} for good in goods if len(hand) < HAND_LIMIT]
    moves += [{"kind": "camels"}] * ("camel" in market)
    moves += [
        {"kind": "sell", "good": good, "count": count}
        for good, count in Counter(hand).items()
        if count >= SMALLEST_SALE[good]
    ]
    return chance.choice(moves)


class Watcher:
    """One socket, reconnecting as a page does. Each view that it gets must show all that was acknowledged before."""

    def __init__(self, table, token):
        self.table, self.token = table, token
        self.view = self.socket = None

    async def follow(self):
        table = self.table
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        while True:
            url = f"ws://127.0.0.1:{table.network.choice(table.club.ports)}/api/rooms/{table.room}/ws"
            least = table.ply
            with suppress(OSError, EOFError, WebSocketException):
                async with connect(
                    url, additional_headers=headers, proxy=None, compression=None, open_timeout=PATIENCE
                ) as self.socket:
                    async for text in self.socket:
                        least = self._heard(json.loads(text), least)
            self.socket = None
            table.news.set()
            await asyncio.sleep(table.network.uniform(0.05, 0.4))

    def _heard(self, frame, least):
        if frame["type"] == "view":
            self.view = frame["view"]
            assert self.view["ply"] >= least, (
                f"{self.table.room} went back from ply {least} to {self.view['ply']}"
            )
            least = self.view["ply"]
        elif frame["type"] == "error":
            # A frame that was sent twice may come after its move was taken back.
            late = frame["code"] == "stale" and frame["ply"] < self.table.ply
            assert late or frame["code"] in ("unavailable", "busy"), f"{self.table.room}: {frame}"
            self.table.refused = True
        self.table.news.set()
        return least


class Caller:
    """Asks any of the servers, until one answers."""

    def __init__(self, club, connections, seed):
        self.club, self._connections = club, connections
        self.chance, self.network = random.Random(seed), random.Random(f"{seed} network")

    async def player(self, name):
        return (await self.ask("POST", "/api/players", {"name": name}))["token"]

    async def ask(self, method, path, body=None, token=None, fine=()):
        """`fine` are the codes of refusals that a retry may get."""
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(OSError, EOFError):
                    answer = await self.network.choice(self._connections).ask(method, path, body, token)
                    if answer.status != 503:
                        assert answer.status < 300 or answer.json()["code"] in fine, (
                            f"{path} {body}: {answer}"
                        )
                        return answer.json()
                await self._back_off()

    async def _back_off(self):
        self.club.count("retries")
        await asyncio.sleep(self.network.uniform(0.02, 0.3))


class Table(Caller):
    """One match, watched by both players and a spectator."""

    def __init__(self, club, connections, seed):
        super().__init__(club, connections, seed)
        self.room, self.acknowledged, self.watchers = None, [], []
        self.ply = 0
        """Acknowledged moves and takebacks. `acknowledged` has the moves that stand."""
        self.news, self.refused = asyncio.Event(), False

    async def play(self):
        host, guest = [await self.player(name) for name in ("Asha", "Ben")]
        options = {
            "seals": self.chance.choice((1, 2)),
            **self.chance.choice(({}, BETWEEN_TWO, ON_ONE_DEVICE)),
        }
        guest = host if "one_device" in options else guest
        await self.sit((await self.ask("POST", "/api/rooms", options, host))["id"], host, guest)

    async def sit(self, room, host, guest, plies=math.inf):
        """Until the match or the evening is over, or `plies` are played, and every watcher has caught up."""
        self.room = room
        view = await self.ask("POST", f"/api/rooms/{room}/join", None, guest)
        self.watchers = [Watcher(self, token) for token in (host, guest, None)]
        async with asyncio.TaskGroup() as group:
            following = [group.create_task(watcher.follow()) for watcher in self.watchers]
            while view["status"] == "playing" and self.ply < plies and await self.club.may_move():
                if view["options"]["takebacks"] and view["round"]["last"] and self.chance.random() < 0.1:
                    view = await self._take_back(view["round"]["turn"])
                else:
                    view = await self._move(self.watchers[view["round"]["turn"]])
            await self._until(lambda: all(map(self._is_current, self.watchers)), "the last view")
            for task in following:
                task.cancel()

    async def _move(self, mover):
        # The hand comes from the push, so a push that never arrives stops the match.
        await self._until(lambda: self._is_current(mover), "a push")
        sent = {"ply": self.ply, "move": some_move(mover.view, self.chance)}
        path, way = (
            f"/api/rooms/{self.room}/moves",
            self.chance.choices(("socket", "post", "both"), (6, 3, 1))[0],
        )
        sending = [self._on_socket(mover, sent)] if way != "post" else []
        if way != "socket":
            sending.append(self.ask("POST", path, sent, mover.token))
        view = await sending[0] if len(sending) == 1 else (await asyncio.gather(*sending))[0]
        assert view["ply"] == sent["ply"] + 1, f"{self.room}: {sent} was answered with ply {view['ply']}"
        self.acknowledged.append(sent["move"])
        self.ply += 1
        self.club.count("moves", f"moves by {way}")
        return view

    async def _take_back(self, turn):
        """On one device the first request does it, and the second is as a retry."""
        for seat in (1 - turn, turn):
            view = await self.ask(
                "POST", f"/api/rooms/{self.room}/takeback", {"ply": self.ply}, self.watchers[seat].token
            )
        assert view["ply"] == self.ply + 1, f"{self.room}: a takeback at {self.ply} led to ply {view['ply']}"
        self.acknowledged.pop()
        self.ply += 1
        self.club.count("takebacks")
        return view

    async def _on_socket(self, mover, sent):
        def played():
            return mover.view["ply"] > sent["ply"]

        while not played():
            await self._until(lambda: mover.socket, "a socket")
            socket, self.refused = mover.socket, False
            with suppress(ConnectionClosed):
                await socket.send(json.dumps({"type": "move", **sent}))
            await self._until(
                lambda used=socket: played() or self.refused or mover.socket is not used, "an answer"
            )
            if not played():
                await self._back_off()
        return mover.view

    def _is_current(self, watcher):
        return watcher.view and watcher.view["ply"] == self.ply

    async def _until(self, condition, what):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self.news.clear()
                    await self.news.wait()
        assert condition(), f"{self.room} waited in vain for {what} at ply {self.ply}"


class Club:
    """Tables that play one match after another."""

    def __init__(self, ports):
        self.ports, self.tables, self.counts = ports, [], Counter()
        self.ceiling = 0
        """The tables wait once this many moves have been made."""
        self.closed = False

    def count(self, *what):
        self.counts.update(what)

    async def may_move(self):
        while not self.closed and self.counts["moves"] >= self.ceiling:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return not self.closed

    async def play_up_to(self, moves):
        """Returns with the tables in full swing."""
        self.ceiling = float("inf")
        while self.counts["moves"] < moves:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    @contextmanager
    def connections(self):
        with ExitStack() as stack:
            yield [stack.enter_context(closing(Connection(port))) for port in self.ports]

    async def host_table(self, seed):
        chance = random.Random(seed)
        with self.connections() as connections:
            while not self.closed:
                self.tables.append(table := Table(self, connections, chance.random()))
                await table.play()
