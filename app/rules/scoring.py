"""Who won a round, and why."""

from typing import Literal, NamedTuple

from app.rules.cards import CAMEL_TOKEN, SEATS, Seat
from app.rules.round import Round

TieBreak = Literal["bonus_tokens", "goods_tokens"]


class Score(NamedTuple):
    rupees: tuple[int, int]
    camel_token: Seat | None
    winner: Seat | None
    tie_break: TieBreak | None = None


def score(round: Round) -> Score:
    """The score as the round stands. It includes bonus values, so it is secret until the round is over."""
    one, two = round.traders
    camel_token = _larger(one.herd, two.herd)
    first, second = (
        round.head_start[seat]
        + sum(trader.goods)
        + sum(token.value for token in trader.bonus)
        + CAMEL_TOKEN * (camel_token == seat)
        for seat, trader in zip(SEATS, round.traders, strict=True)
    )
    measures: tuple[tuple[TieBreak | None, Seat | None], ...] = (
        (None, _larger(first, second)),
        ("bonus_tokens", _larger(len(one.bonus), len(two.bonus))),
        ("goods_tokens", _larger(len(one.goods), len(two.goods))),
    )
    for tie_break, winner in measures:
        if winner is not None:
            return Score((first, second), camel_token, winner, tie_break)
    return Score((first, second), camel_token, None)


def _larger(first: int, second: int) -> Seat | None:
    if first == second:
        return None
    return 0 if first > second else 1
