"""What a worker is asked about one position. They import numpy only when called, so the server never loads it."""

from typing import Final

from app.bots import choose
from app.room.shapes import View
from app.rules import Move, MoveJson, Round, move_json
from app.study.verdicts import Reason, Verdict

_SEED: Final = 0
"""Fixed, so that a hint follows from the view alone and asking twice tells nothing new."""


def advice(view: View) -> tuple[MoveJson, Reason | None]:
    from app.bots.levels import position_in
    from app.study.judging import reason_for

    move = choose("hard", view, _SEED)
    return move_json(move), reason_for(position_in(view), move)


def verdict(before: Round, move: Move) -> Verdict:
    from app.study.judging import judge_move

    return judge_move(before, move)
