import pytest

from app.rules import Camels, Match, Trader, score
from app.rules.record import deal_from
from app.rules.round import Bonus
from tests.support.deals import deal, position


def trader(goods=(), bonus=(), herd=0, hand=()):
    return Trader(hand, herd, (), goods, tuple(Bonus(3, value) for value in bonus))


def between(one, two, **fields):
    return position(**fields)._replace(traders=(one, two))


def test_the_camel_token_counts_once_however_often_the_score_is_asked_for():
    round = between(trader(herd=3), trader())
    assert score(round) == score(round) == ((5, 0), 0, 0, None)


def test_equal_herds_leave_the_camel_token_to_nobody_and_cards_in_hand_are_worth_nothing():
    round = between(trader((5,), herd=2, hand=("diamond",) * 4), trader((3, 1), (2,), herd=2))
    assert score(round) == ((5, 6), None, 1, None)


def test_a_tie_goes_to_more_bonus_tokens_and_then_to_more_goods_tokens():
    assert score(between(trader((1, 1, 1, 1)), trader((3,), (1,))))[2:] == (1, "bonus_tokens")
    assert score(between(trader((2, 1), (1,)), trader((3,), (1,))))[2:] == (0, "goods_tokens")


def ending(one, two, first=0, seals=(0, 0), to_win=2):
    """Seat 0 takes three camels and so ends the round."""
    round = between(one, two, deck="")._replace(deal=deal_from(deal(first=first)))
    return Match(to_win, round, seals=seals).played(Camels())


@pytest.mark.parametrize("first", [0, 1])
def test_after_a_dead_heat_nobody_gets_a_seal_and_the_other_player_starts(first):
    match = ending(trader((5,)), trader((5,), herd=3), first)
    assert (score(match.round).winner, match.seals, match.next_starter) == (None, (0, 0), 1 - first)


def test_the_loser_starts_the_next_round_with_all_tokens_reset():
    match = ending(trader(), trader())
    assert (match.seals, match.winner, match.next_starter) == ((1, 0), None, 1)
    after = match.dealt(deal_from(deal(first=1)))
    assert (after.round.turn, after.round.discards, after.ply, len(after.rounds)) == (1, (0,) * 6, 1, 2)
    assert after.history() == [(1, 0, Camels())]


def test_two_seals_win_the_match_or_one_in_a_quick_game():
    assert ending(trader(), trader(), seals=(1, 1)).winner == 0
    assert ending(trader(), trader((7,)), to_win=1).winner == 1
