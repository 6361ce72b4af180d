"""Whether matches that were played and left stay in the memory of a server on SQLite."""

import asyncio
from typing import Final

from benchmarks.contenders import on_sqlite
from benchmarks.figures import Rows, record
from benchmarks.load import for_each, progress
from benchmarks.plan import Plan
from benchmarks.tables import OurTable
from benchmarks.wire import Meter

SHORT_MATCH_MOVES: Final = 6


async def memory(plan: Plan) -> Rows:
    """Each match has two new players with a socket each. Most are short: resigned or abandoned, by turns."""
    size, rows, played, moves = plan.size, Rows(), 0, 0

    async def play_and_leave(number: int) -> None:
        nonlocal moves
        turn, place = divmod(number, size.whole_one_in)
        table = OurTable(server.port, plan.script(turn + place), Meter())
        await table.sit_down()
        await table.advance(SHORT_MATCH_MOVES if place else table.moves_left)
        if place % 2:
            await table.resign()
        await table.leave()
        moves += table.ply

    async with on_sqlite(plan) as server:
        for row, matches in (("few", size.few_matches), ("many", size.left_matches)):
            progress(f"memory: pid {server.pids[0]}, playing up to {matches:,} matches")
            await for_each(range(played, matches), play_and_leave)
            played = matches
            await asyncio.sleep(0.5)  # for the server to finish with the last sockets
            record(rows, row, {"matches": matches, "moves": moves, "MB": server.megabytes()})
    return rows
