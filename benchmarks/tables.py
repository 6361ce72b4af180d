"""Two seats with their sockets open, playing a script in the protocol of each contender."""

import asyncio
from abc import ABC, abstractmethod
from functools import partial
from time import perf_counter
from typing import Any

from pydantic_core import from_json

from app.base.ids import new_id
from app.rules import Seat, other
from app.rules.cards import SEATS
from benchmarks.scripts import NAMES, Script
from benchmarks.wire import PATIENCE_SECONDS, Failed, Http, Meter, Socket, connected


class Table(ABC):
    """A move counts once both seats were pushed its ply, and a match once both saw the script's scores."""

    def __init__(self, port: int, script: Script, meter: Meter, ply: int = 0) -> None:
        self.port, self.script, self.ply = port, script, ply
        self.room = ""
        self.tokens: list[str] = []
        self.sockets = [Socket(meter, partial(self._heard, seat), self._fail) for seat in SEATS]
        self._arrivals: dict[Seat, float] = {}
        self._pushed = asyncio.Event()
        self._failure: str | None = None

    @property
    def moves_left(self) -> int:
        return len(self.script.moves) - self.ply

    async def sit_down(self) -> None:
        await self._make_room()
        await self.connect()

    async def connect(self) -> None:
        for seat in SEATS:
            await self._open(seat)
        await self._both_pushed()

    async def play(self, by_post: list[Http] | None = None) -> float:
        """The next move. Returns the seconds from sending it until the opponent's push arrived."""
        seat, move = self.script.moves[self.ply]
        text = self._move(seat, move, on_socket=not by_post)
        self.ply += 1
        self._arrivals.clear()
        self._pushed.clear()
        sent = perf_counter()
        if by_post:
            await by_post[seat].post(f"/api/rooms/{self.room}/moves", text, self.tokens[seat])
        else:
            self.sockets[seat].send(text)
        await self._both_pushed()
        return self._arrivals[other(seat)] - sent

    async def advance(self, moves: int) -> None:
        for _ in range(moves):
            await self.play()

    async def leave(self) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for socket in self.sockets:
                await socket.close()

    @abstractmethod
    async def _make_room(self) -> None: ...

    @abstractmethod
    async def _open(self, seat: Seat) -> None: ...

    @abstractmethod
    def _move(self, seat: Seat, move: str, on_socket: bool) -> str: ...

    @abstractmethod
    def _heard(self, seat: Seat, text: str, arrived: float) -> None: ...

    def _shown(self, seat: Seat, view: dict[str, Any], arrived: float) -> None:
        if view["ply"] != self.ply:
            return
        if not self.moves_left and (scores := [r["scores"] for r in view["results"]]) != self.script.scores:
            self._fail(f"the scores are {scores}, not {self.script.scores}")
        self._arrivals.setdefault(seat, arrived)
        if len(self._arrivals) == len(SEATS):
            self._pushed.set()

    def _fail(self, why: str) -> None:
        self._failure = self._failure or why
        self._pushed.set()

    async def _both_pushed(self) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._pushed.wait()
        except TimeoutError:
            self._fail(f"no push in {PATIENCE_SECONDS} s")
        if self._failure:
            raise Failed(f"Script {self.script.number}, ply {self.ply}: {self._failure}")


class OurTable(Table):
    options = '{"first":"me"}'

    async def resign(self) -> None:
        async with connected(self.port) as http:
            await http.post(f"/api/rooms/{self.room}/resign", token=self.tokens[0])

    async def _make_room(self) -> None:
        async with connected(self.port) as http:
            self.tokens = [
                (await http.post("/api/players", f'{{"name":"{name}"}}'))["token"] for name in NAMES
            ]
            self.room = (await http.post("/api/rooms", self.options, self.tokens[0]))["id"]
            await http.post(f"/api/rooms/{self.room}/join", token=self.tokens[1])

    async def _open(self, seat: Seat) -> None:
        await self.sockets[seat].open(self.port, f"/api/rooms/{self.room}/ws", self.tokens[seat])

    def _move(self, seat: Seat, move: str, on_socket: bool) -> str:
        start = '{"type":"move",' if on_socket else "{"
        return f'{start}"ply":{self.ply},"move":{move}}}'

    def _heard(self, seat: Seat, text: str, arrived: float) -> None:
        frame = from_json(text)
        if frame["type"] == "view":
            self._shown(seat, frame["view"], arrived)
        elif frame["type"] == "error":
            self._fail(frame["code"])


class TimedTable(OurTable):
    options = '{"first":"me","clock":{"seconds":3600,"increment":5}}'


class FloorTable(OurTable):
    async def _make_room(self) -> None:
        self.room = new_id()

    async def _open(self, seat: Seat) -> None:
        await self.sockets[seat].open(self.port, f"/{self.room}/{self.script.number}/{seat}")


class BoardgameTable(Table):
    """Sends what boardgame.io's own client sends, on socket.io's websocket transport."""

    async def _make_room(self) -> None:
        async with connected(self.port) as http:
            self.room = (await http.post("/games/jaipur/create", '{"numPlayers":2}'))["matchID"]
            for name in NAMES:
                joined = await http.post(f"/games/jaipur/{self.room}/join", f'{{"playerName":"{name}"}}')
                self.tokens.append(joined["playerCredentials"])

    async def _open(self, seat: Seat) -> None:
        await self.sockets[seat].open(self.port, "/socket.io/?EIO=4&transport=websocket")

    def _move(self, seat: Seat, move: str, on_socket: bool) -> str:
        payload = f'{{"type":"play","args":[{move}],"playerID":"{seat}","credentials":"{self.tokens[seat]}"}}'
        action = f'{{"type":"MAKE_MOVE","payload":{payload}}}'
        return f'42/jaipur,["update",{action},{self.ply},"{self.room}","{seat}"]'

    def _heard(self, seat: Seat, text: str, arrived: float) -> None:
        if text.startswith("42/jaipur,"):
            kind, _, state, *_ = from_json(text.removeprefix("42/jaipur,"))
            if kind == "update" and state["G"]["ply"] != self.ply:
                self._fail("the move was refused")
            elif kind in ("update", "sync"):
                self._shown(seat, state.get("state", state)["G"], arrived)
        elif text == "2":  # a ping
            self.sockets[seat].send("3")
        elif text.startswith("0"):  # the transport is open
            self.sockets[seat].send("40/jaipur,")
        elif text.startswith("40/jaipur,"):
            self.sockets[seat].send(f'42/jaipur,["sync","{self.room}","{seat}","{self.tokens[seat]}",2]')
