"""How a round is told, on two real matches whose bare figures mislead, and on made-up figures."""

import pytest

from app.rules import Camels, Sell, read_record, replay
from app.study import story
from app.study.judging import judge_move, winning_chance
from tests.support.server import ROOT


def positions_of(name):
    return replay(read_record((ROOT / f"tests/study/records/{name}.json").read_bytes()))[0]


def sound(rounds, **changed):
    """A review in which nothing happened, but for the moves named as `at_3={...}`."""
    plain = {"cost": 0, "luck": 0, "twist": None}
    return [
        {**plain, "seat": each.turn, **changed.get(f"at_{index}", {})}
        for index, each in enumerate(rounds[:-1])
    ]


def told(rounds, moves, dealt=0.5, expected=0.5):
    moments = [*story.moments(rounds, moves, [0.5] * len(rounds), dealt, lambda *_: expected)]
    return story.decided_by(rounds[-1], moves, moments)[0], moments


def test_the_sale_that_won_the_match_is_told_as_a_gamble_that_worked():
    rounds = positions_of("winning-gamble")
    verdict = judge_move(rounds[-2], rounds[-1].moves[-1])
    assert 0.6 < verdict["cost"] <= verdict["chance"]
    assert verdict["reason"] == {"code": "ended_behind"}
    assert story.twist(verdict, winning_chance(rounds[-2]), winning_chance(rounds[-1])) == "worked"
    assert told(rounds, sound(rounds, at_36=verdict))[0] == "gamble"


def test_a_round_won_by_less_than_the_camel_token_is_told_by_that():
    rounds = positions_of("camel-token-decides")
    assert told(rounds, sound(rounds, at_43={"cost": 0.99}))[0] == "camel_token"


@pytest.mark.parametrize(
    ("changed", "dealt", "decided_by"),
    [
        ({"at_17": {"cost": 0.3}}, 0.7, "mistake"),
        ({"at_17": {"cost": 0.16}}, 0.7, "luck"),
        ({"at_17": {"cost": 0.3, "twist": "worked"}, "at_2": {"cost": 0.3}}, 0.2, "nothing"),
        ({"at_17": {"cost": 0.1}, "at_19": {"cost": 0.1}}, 0.5, "steadiness"),
    ],
)
def test_only_what_went_the_winners_way_can_have_decided_the_round(changed, dealt, decided_by):
    rounds = positions_of("winning-gamble")  # seat 0 starts it, and wins
    assert told(rounds, sound(rounds, **changed), dealt)[0] == decided_by
    assert told(rounds[:-1], sound(rounds[:-1], **changed), dealt)[0] == "unfinished"


def test_luck_is_told_as_the_cards_or_the_token_that_came():
    rounds = positions_of("winning-gamble")
    moves = rounds[-1].moves
    draw = next(index for index, move in enumerate(moves) if move == Camels())
    sale = next(index for index, move in enumerate(moves) if isinstance(move, Sell) and move.count > 2)
    lucky = sound(rounds, **{f"at_{index}": {"luck": 0.2} for index in (draw, sale)})
    cards = [*rounds[draw].deck[: rounds[draw].market.count("camel")]]
    value = rounds[sale].bonus[min(moves[sale].count, 5) - 3][0]
    assert told(rounds, lucky, expected=0.3)[1] == [
        {"kind": "draw", "seat": 0, "move": draw, "size": 0.2, "cards": cards},
        {"kind": "bonus", "seat": 0, "move": sale, "size": 0.2, "value": value},
    ]
    # The same swings, where the hidden hand and not what was turned up made them.
    assert told(rounds, lucky, expected=0.5)[1] == []


def test_a_bonus_token_is_luck_only_for_the_side_that_its_value_favours():
    rounds = positions_of("winning-gamble")  # seat 1 wins a 1 with move 9, and seat 0 a 2 with move 10
    lucky = sound(rounds, at_9={"luck": 0.2}, at_10={"luck": 0.2})
    for expected, strokes in [(0.3, [(9, 0)]), (0.7, [])]:
        assert [(each["move"], each["seat"]) for each in told(rounds, lucky, expected=expected)[1]] == strokes


def test_a_round_won_by_less_than_a_head_start_is_told_by_that():
    rounds = [each._replace(head_start=(0, 10)) for each in positions_of("winning-gamble")]
    assert told(rounds, sound(rounds))[0] == "head_start"


@pytest.mark.parametrize(
    ("cost", "was", "now", "twist"),
    [
        (0.4, 0.45, 0.44, "worked"),
        (0.4, 0.02, 0.1, "worked"),
        (0.4, 0.02, 0.0, None),
        (0.4, 0.45, 0.3, None),
        (0, 0.45, 0.25, "unlucky"),
        (0, 0.45, 0.35, None),
    ],
)
def test_a_twist_is_where_the_graph_goes_against_the_verdict(cost, was, now, twist):
    assert story.twist({"chance": 0.45, "cost": cost, "better": cost or None}, was, now) == twist
