"""A large SQLite database, made quickly: matches that the server really played, copied under new ids."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Final, NamedTuple

from app.base.ids import hashed, new_id
from benchmarks.contenders import on_sqlite
from benchmarks.load import for_each
from benchmarks.plan import Plan
from benchmarks.scripts import NAMES, Script
from benchmarks.tables import OurTable, Table
from benchmarks.wire import Meter

MATCHES_A_PLAYER: Final = 20
IN_PLAY_ONE_IN: Final = 5
_APART_MS: Final = 3_600_000
"""Between the ends of two matches, so that a long history is also one of many days."""


class Stored(NamedTuple):
    room: str
    tokens: list[str]
    script: Script
    ply: int

    @property
    def in_play(self) -> bool:
        return self.ply < len(self.script.moves)


class Originals(NamedTuple):
    file: Path
    finished: list[Stored]
    halfway: list[Stored]


async def play_originals(plan: Plan) -> Originals:
    file, finished, halfway = plan.new_file(".db"), list[Stored](), list[Stored]()

    async def play(number: int) -> None:
        table: Table = OurTable(server.port, plan.script(number // 2), Meter())
        await table.sit_down()
        await table.advance(table.moves_left // (1 + number % 2))
        await table.leave()
        (halfway if number % 2 else finished).append(
            Stored(table.room, table.tokens, table.script, table.ply)
        )

    async with on_sqlite(plan, file) as server:
        await for_each(range(2 * len(plan.scripts)), play)
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Originals(
        file, *(sorted(each, key=lambda match: match.script.number) for each in (finished, halfway))
    )


def fill(file: Path, originals: Originals, matches: int, keen: bool = False) -> list[Stored]:
    """At any size, each player has as many matches, but a `keen` one hosts all. A player's id is also their token."""
    players = [new_id() for _ in range(2 * matches // MATCHES_A_PLAYER)]
    stored, copies = [], []
    for number in range(matches):
        turn, place = divmod(number, IN_PLAY_ONE_IN)
        choice = originals.finished if place else originals.halfway
        original, seated = choice[turn % len(choice)], [players[(number + n) % len(players)] for n in (0, 1)]
        if keen:
            original = (
                original
                if number < MATCHES_A_PLAYER
                else originals.finished[number % len(originals.finished)]
            )
            seated = [players[0], players[1 + number % (len(players) - 1)]]
        stored.append(original._replace(room=new_id(), tokens=seated))
        copies.append((stored[-1].room, original.room, *seated))
    Random(0).shuffle(copies)
    shutil.copy(originals.file, file)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-200000")
        database.execute("ATTACH ? AS originals", (str(originals.file),))
        with database:
            for table in (
                "statistics",
                "results",
                "rivalries",
                "events",
                "rooms",
                "holds",
                "credentials",
                "players",
            ):
                database.execute(f"DELETE FROM main.{table}")
            _add_players(database, players)
            _add_matches(database, copies)
        database.execute("PRAGMA main.journal_mode=WAL")
    with file.open("rb") as written:
        os.fsync(written.fileno())  # or the first commit that is timed would wait for all of it
    return stored


def _add_players(database: sqlite3.Connection, players: list[str]) -> None:
    database.execute("CREATE TEMP TABLE people (id, hash)")
    database.executemany("INSERT INTO people VALUES (?, ?)", [(player, hashed(player)) for player in players])
    for table, changed in (
        ("players", {"id": "people.id", "name": f"'{NAMES[0]}'"}),
        ("credentials", {"id": "people.id", "hash": "people.hash"}),
        ("holds", {"credential_id": "people.id", "player_id": "people.id"}),
    ):
        _copy(database, table, changed, f"people, (SELECT * FROM originals.{table} LIMIT 1) AS original")


def _add_matches(database: sqlite3.Connection, copies: list[tuple[str, ...]]) -> None:
    database.execute("CREATE TEMP TABLE copies (id TEXT PRIMARY KEY, original TEXT, host, guest)")
    database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", copies)
    seats = {column: f"copies.{column}" for column in ("id", "host", "guest")}
    _copy(database, "rooms", seats, "copies CROSS JOIN originals.rooms AS original ON original.id = original")
    seats = {"room_id": "copies.id", "host": "copies.host", "guest": "copies.guest", "rival": "copies.guest"}
    ended = {"at": f"at - copies.rowid * {_APART_MS}", "unsummed": "NULL"}
    _copy(
        database, "results", seats | ended, "copies JOIN originals.results AS original ON room_id = original"
    )
    sides = "SELECT host AS one, guest AS other, 1 - winner AS won, updated_at FROM main.rooms WHERE winner IS NOT NULL"
    database.execute(
        "INSERT INTO main.rivalries (player_id, rival, won, lost, last_at) "
        f"WITH sides AS ({sides}) SELECT one, other, sum(won), sum(1 - won), max(updated_at) "
        "FROM (SELECT * FROM sides UNION ALL SELECT other, one, 1 - won, updated_at FROM sides) GROUP BY one, other"
    )
    # Only a room's first two events name its players.
    renamed = "replace(replace(body, room.host, copies.host), room.guest, copies.guest)"
    _copy(
        database,
        "events",
        {"room_id": "copies.id", "body": f"CASE WHEN seq <= 2 THEN {renamed} ELSE body END"},
        "copies CROSS JOIN originals.rooms AS room ON room.id = copies.original "
        "CROSS JOIN originals.events AS original ON original.room_id = room.id ORDER BY copies.id",
    )


def _copy(database: sqlite3.Connection, table: str, changed: dict[str, str], source: str) -> None:
    columns = [column for _, column, *_ in database.execute(f"PRAGMA main.table_info({table})")]
    values = ", ".join(changed.get(column, f'original."{column}"') for column in columns)
    database.execute(f"INSERT INTO main.{table} SELECT {values} FROM {source}")
