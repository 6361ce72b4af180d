"""Whether a server on SQLite slows down as its matches pile up. Each repeat starts it anew at both sizes."""

import os
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.archive import MATCHES_A_PLAYER, Stored, fill, play_originals
from benchmarks.contenders import on_sqlite
from benchmarks.figures import Rows, record
from benchmarks.load import no_collections, progress
from benchmarks.plan import Plan
from benchmarks.tables import OurTable
from benchmarks.wire import Failed, Meter, connected


async def stored(plan: Plan) -> Rows:
    size, rows = plan.size, Rows()
    progress(f"stored: writing {size.stored_matches:,} matches")
    originals = await play_originals(plan)
    files = {"few": plan.new_file(".db"), "many": plan.new_file(".db")}
    matches = {
        "few": fill(files["few"], originals, size.few_matches),
        "many": fill(files["many"], originals, size.stored_matches),
    }
    for repeat in range(size.repeats):
        for row in reversed(files) if repeat % 2 else files:
            progress(f"stored: measuring {len(matches[row]):,}, {repeat + 1} of {size.repeats}")
            with no_collections():
                record(rows, row, await _visit(plan, files[row], matches[row], repeat))
    for file in files.values():
        file.unlink()
    return rows


async def _visit(plan: Plan, file: Path, matches: list[Stored], moves_made: int) -> dict[str, float]:
    """Ids are random, so the first matches lie all over the file, and are the same scripts at both sizes."""
    count = plan.size.stored_samples
    finished = [match for match in matches if not match.in_play]
    in_play = [match for match in matches if match.in_play][:count]

    async def open_room(match: Stored) -> float:
        asked = perf_counter()
        view = await http.get(f"/api/rooms/{match.room}", match.tokens[0])
        seconds = perf_counter() - asked
        if [result["scores"] for result in view["results"]] != match.script.scores or view["you"] != 0:
            raise Failed(f"A stored match came back as {view}")
        return seconds

    async def list_matches(match: Stored) -> float:
        asked = perf_counter()
        own, _ = (
            await http.get("/api/me/rooms", match.tokens[0]),
            await http.get("/api/rooms", match.tokens[0]),
        )
        seconds = perf_counter() - asked
        if len(own["rooms"]) != MATCHES_A_PLAYER:
            raise Failed(f"A player's list has {len(own['rooms'])} matches, not {MATCHES_A_PLAYER}")
        return seconds

    async def move(match: Stored) -> float:
        table = OurTable(server.port, match.script, Meter(), match.ply + moves_made)
        table.room, table.tokens = match.room, match.tokens
        await table.connect()
        seconds = await table.play()
        await table.leave()
        return seconds

    _read_through(file)
    launched = perf_counter()
    async with on_sqlite(plan, file) as server, connected(server.port) as http:
        figures = {"matches": len(matches), "start-up ms": (perf_counter() - launched) * 1000}
        # A player's first request in a minute stores when they were seen, which is no part of a room's cost.
        await _median_ms(list_matches, finished[: 2 * count])
        figures["home lists ms"] = await _median_ms(list_matches, finished[:count])
        figures["cold room ms"] = await _median_ms(open_room, finished[:count])
        figures["move ms"] = await _median_ms(move, in_play)
        _evict(file)
        figures["cold room from disk ms"] = await _median_ms(open_room, finished[count : 2 * count])
    return figures | {"file MB": _megabytes(file)}


async def _median_ms(timed: Callable[[Stored], Awaitable[float]], matches: Sequence[Stored]) -> float:
    return median([await timed(match) for match in matches]) * 1000


def _read_through(file: Path) -> None:
    """Into the system's page cache, where a running server's file would be."""
    with file.open("rb") as pages:
        while pages.read(1 << 20):
            pass


def _evict(file: Path) -> None:
    with file.open("rb") as pages:
        os.posix_fadvise(pages.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _megabytes(file: Path) -> float:
    return file.stat().st_size / 1e6
