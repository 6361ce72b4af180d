"""The puzzles that ship. Links and progress name them by number, so a released one never changes its place."""

import gzip
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import Final, Literal, get_args

import orjson
from typing_extensions import TypedDict

from app.base.refusals import Refusal
from app.room.options import Options
from app.room.shapes import View
from app.room.state import BOT_NAME, GUEST_NAME, Names, Room
from app.room.views import room_view
from app.rules import Match, MoveJson, Round, move_from, play, start_round
from app.rules.record import RecordRound, deal_from
from app.study.verdicts import Reason

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty)
FILE: Final = Path(__file__).with_name("puzzles.jsonl.gz")


class Puzzle(TypedDict):
    """`round` goes as far as the position. `lead` is how far `best` is ahead of the next move, in chance of winning."""

    round: RecordRound
    best: MoveJson
    reason: Reason
    lead: float
    difficulty: Difficulty


def write(puzzles: Iterable[Puzzle], file: Path) -> None:
    file.write_bytes(gzip.compress(b"".join(orjson.dumps(each) + b"\n" for each in puzzles), mtime=0))


@cache
def lines() -> list[bytes]:
    return gzip.decompress(FILE.read_bytes()).splitlines()


@cache
def by_difficulty() -> dict[Difficulty, list[int]]:
    kinds = [orjson.loads(line)["difficulty"] for line in lines()]
    return {each: [number for number, kind in enumerate(kinds, 1) if kind == each] for each in DIFFICULTIES}


def numbered(number: int) -> Puzzle:
    if not 1 <= number <= len(lines()):
        raise Refusal("puzzle_not_found")
    puzzle: Puzzle = orjson.loads(lines()[number - 1])
    return puzzle


@lru_cache(maxsize=64)
def position_of(number: int) -> Round:
    written = numbered(number)["round"]
    return reduce(play, map(move_from, written["moves"]), start_round(deal_from(written)))


def view_in_turn(round: Round) -> View:
    """Of a room that does not exist, so its `id` is empty."""
    ply = len(round.moves)
    room = Room("", Options(seals=1), ("0", "1"), ply + 1, Match(1, round, ply=ply), ply)
    names = (GUEST_NAME, BOT_NAME)
    return room_view(room, Names(names[::-1] if round.turn else names), round.turn)
