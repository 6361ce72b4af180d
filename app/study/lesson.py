"""The first lesson: one made-up round, played by the rules, as its pupil sees it."""

from functools import cache
from pathlib import Path

import orjson
from typing_extensions import TypedDict

from app.room.shapes import ResultView, RoundView
from app.room.views import result_view, round_view
from app.rules import read_record, replay


class Lesson(TypedDict):
    """`positions[n]` is the table after `n` moves, from seat 0, which starts."""

    positions: list[RoundView]
    result: ResultView


@cache
def lesson_json() -> bytes:
    (positions,) = replay(read_record(Path(__file__).with_name("lesson.json").read_bytes()))
    views = [round_view(each, 1, 0, over=bool(each.end)) for each in positions]
    return orjson.dumps(Lesson(positions=views, result=result_view(positions[-1])))
