"""Many open sockets in one process on SQLite: its memory, and how one match among them feels."""

from time import perf_counter
from typing import Final

from benchmarks.contenders import CONTENDERS, on_sqlite
from benchmarks.figures import Rows, latencies, record
from benchmarks.load import for_each, no_collections, progress, sleep_until
from benchmarks.plan import Plan
from benchmarks.race import Lane
from benchmarks.tables import OurTable, Table
from benchmarks.wire import Meter

OPENING_MOVES: Final = 8
"""Enough to fill each socket's compression window, whose pages are not resident until then."""
PAUSE_SECONDS: Final = 0.05
"""At full size the repeats then span 49 s, in which the server pings every socket twice."""


async def crowd(plan: Plan) -> Rows:
    size, meter, rows = plan.size, Meter(), Rows()

    async def seat(table: Table) -> None:
        await table.sit_down()
        await table.advance(OPENING_MOVES)

    async with on_sqlite(plan) as server:
        progress(f"crowd: pid {server.pids[0]}, opening {size.crowd_sockets:,} sockets")
        empty = server.megabytes()
        tables = [OurTable(server.port, plan.script(n), meter) for n in range(size.crowd_sockets // 2)]
        for seated in range(0, len(tables), 1000):
            await for_each(tables[seated : seated + 1000], seat)
            progress(f"crowd: {server.megabytes():.0f} MB and {server.cpu_seconds():.0f} CPU-seconds so far")
        lane = Lane(0, plan, CONTENDERS["sqlite"], server.port, meter)
        await lane.prepare(size.crowd_moves * size.repeats)
        progress("crowd: measuring")
        with no_collections():
            for _ in range(size.repeats):
                waits, cpu, started = [], server.cpu_seconds(), perf_counter()
                for move in range(size.crowd_moves):
                    waits.append(await lane.play())
                    await sleep_until(started + (move + 1) * PAUSE_SECONDS)
                busy = (server.cpu_seconds() - cpu) / (perf_counter() - started)
                record(rows, "sqlite", {**latencies(waits), "% of a core": 100 * busy, "moves": len(waits)})
        sockets, full = len(server.clients()), server.megabytes()
        record(
            rows, "sqlite", {"sockets": sockets, "MB": full, "kB a socket": (full - empty) * 1000 / sockets}
        )
        await for_each([*tables, *lane.tables], Table.leave)
    return rows
