"""Crowds that play alone, each beside a live match: at the daily deal, at puzzles, and against the master. One run."""

import asyncio
import json
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from time import perf_counter
from typing import Any

from app.puzzles.collection import numbered
from benchmarks.bystanders import bystanders
from benchmarks.contenders import on_sqlite
from benchmarks.figures import Rows, latencies, record
from benchmarks.load import for_each
from benchmarks.plan import Plan
from benchmarks.wire import PATIENCE_SECONDS, connected

_AT_ONCE = 20
_POLL_SECONDS = 0.05


async def alone(plan: Plan) -> Rows:
    size, file, rows, tries = plan.size, plan.new_file(".db"), Rows(), list[str]()

    async def play(path: str, options: str, moves: int) -> str:
        async with connected(server.port) as http:
            token = (await http.post("/api/players", '{"name":"Asha"}'))["token"]
            view = await http.post(path, options, token)
            room = f"/api/rooms/{view['id']}"
            for _ in range(moves):
                move = (await http.get(f"{room}/legal-moves", token))["moves"][0]
                view = await http.post(f"{room}/moves", json.dumps({"ply": view["ply"], "move": move}), token)
                view = await _until(lambda: http.get(room, token), lambda view: not view["round"]["turn"])
        return room

    async def try_daily_deal(_: int) -> None:
        tries.append(await play("/api/rooms/daily", "", 1))

    async def end_the_day(_: int) -> None:
        with closing(sqlite3.connect(file, timeout=PATIENCE_SECONDS)) as database, database:
            database.execute("UPDATE rooms SET daily = '2000-01-01' WHERE daily IS NOT NULL")
        async with connected(server.port) as http:
            for room in tries:
                await _until(partial(http.get, room), lambda view: view["called_off"])

    async def answer_puzzle(number: int) -> None:
        async with connected(server.port) as http:
            token = (await http.post("/api/players", '{"name":"Asha"}'))["token"]
            await http.get(f"/api/puzzles/{number + 1}")
            body = json.dumps({"move": numbered(number + 1)["best"]})
            await http.post(f"/api/puzzles/{number + 1}/answers", body, token)

    async def play_master(_: int) -> None:
        await play("/api/rooms", '{"bot":"master","first":"me"}', size.bot_moves)

    crowds = {
        "daily deal": (size.spectators, try_daily_deal),
        "day's end": (1, end_the_day),
        "puzzles": (size.spectators, answer_puzzle),
        "master": (min(size.bot_players, _AT_ONCE), play_master),
    }
    async with on_sqlite(plan, file) as server:
        for name, (crowd, work) in crowds.items():
            started = perf_counter()
            async with bystanders(plan, server.port) as waits:
                await for_each(range(crowd), work, _AT_ONCE)
            slow = latencies(waits)["p99 ms"]
            record(rows, name, {"seconds": perf_counter() - started, "another match's p99 ms": slow})
    return rows


async def _until(ask: Callable[[], Awaitable[Any]], holds: Callable[[Any], object]) -> Any:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not holds(answer := await ask()):  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
    return answer
