"""A crowd opens the home page at once, and each waits until it has been told of nearly all the others. One run."""

import asyncio
from collections import Counter
from functools import partial

from pydantic_core import from_json

from benchmarks.bystanders import bystanders
from benchmarks.contenders import on_sqlite
from benchmarks.figures import Rows, latencies, record
from benchmarks.load import for_each
from benchmarks.plan import Plan
from benchmarks.wire import Meter, Socket


async def lobby(plan: Plan) -> Rows:
    crowd, frames, rows = plan.size.spectators, Counter[int](), Rows()
    told = [asyncio.Event() for _ in range(crowd)]

    def heard(number: int, text: str, _: float) -> None:
        frames[number] += 1
        if from_json(text).get("count", 0) >= 0.95 * crowd:
            told[number].set()

    async with on_sqlite(plan) as server:
        sockets = [Socket(Meter(), partial(heard, number), lambda why: None) for number in range(crowd)]
        async with bystanders(plan, server.port) as waits, asyncio.timeout(120):
            await for_each(sockets, lambda socket: socket.open(server.port, "/api/lobby/ws"))
            await for_each(told, asyncio.Event.wait)
        figures = {"visitors": crowd, "most frames for one": max(frames.values())}
        record(rows, "sqlite", {**figures, "another match's p99 ms": latencies(waits)["p99 ms"]})
        await for_each(sockets, Socket.close)
    return rows
