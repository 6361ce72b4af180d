import pytest

from app.rules import Camels, Exchange, IllegalMove, Sell, Take, legal_moves, play, start_round
from app.rules.moves import REASONS
from app.rules.record import deal_from
from tests.support.deals import deal, position

SEVEN = "diamond gold silver cloth spice leather leather"


def swap(take, give):
    return Exchange(tuple(take.split()), tuple(give.split()))


def test_dealt_camels_go_to_the_herd_and_are_not_replaced():
    round = start_round(deal_from(deal("camel gold camel cloth spice", market="camel silver")))
    assert (round.traders[0].hand, round.traders[0].herd) == (("gold", "cloth", "spice"), 2)
    assert round.market == ("camel", "camel", "camel", "camel", "silver")
    assert len(round.deck) == 40


def test_taking_a_good_refills_its_slot_and_no_other_card_moves():
    after = play(position(market="camel gold cloth gold spice", deck="leather silver"), Take("gold"))
    assert after.market == ("camel", "leather", "cloth", "gold", "spice")
    assert (after.traders[0].hand, after.deck, after.turn) == (("gold",), ("silver",), 1)


def test_all_the_camels_may_be_taken_with_seven_goods_in_hand():
    after = play(position(SEVEN, 1, "camel gold camel cloth spice", deck="silver camel gold"), Camels())
    assert (len(after.traders[0].hand), after.traders[0].herd) == (7, 3)
    assert after.market == ("silver", "gold", "camel", "cloth", "spice")


def test_an_exchange_takes_from_hand_and_herd_and_draws_nothing():
    before = position("leather spice", 2, "gold camel cloth silver camel")
    after = play(before, swap("gold silver", "camel leather"))
    assert after.market == ("leather", "camel", "cloth", "camel", "camel")
    assert (after.traders[0].hand, after.traders[0].herd) == (("gold", "silver", "spice"), 1)
    assert after.deck == before.deck


def test_the_first_sale_of_three_gold_earns_17_and_a_bonus_of_1_to_3():
    trader = play(position("gold gold gold"), Sell("gold", 3)).traders[0]
    assert sum(trader.goods) == 17
    assert [(token.cards, 1 <= token.value <= 3) for token in trader.bonus] == [(3, True)]


def test_four_leather_from_a_full_stack_earn_10_and_a_bonus_of_4_to_6():
    trader = play(position("leather " * 4), Sell("leather", 4)).traders[0]
    assert sum(trader.goods) == 10
    assert [(token.cards, 4 <= token.value <= 6) for token in trader.bonus] == [(4, True)]


@pytest.mark.parametrize("count", [5, 6, 7])
def test_five_cards_or_more_earn_the_top_token_of_the_last_pile(count):
    after = play(position("leather " * 7, bonus=((1,), (4,), (9, 8))), Sell("leather", count))
    assert (after.traders[0].bonus, after.bonus) == (((5, 9),), ((1,), (4,), (8,)))


def test_selling_three_cloth_to_a_short_stack_still_earns_the_bonus():
    after = play(position("cloth cloth cloth", tokens={"cloth": [1, 1]}), Sell("cloth", 3))
    trader = after.traders[0]
    assert (trader.hand, trader.goods, len(trader.bonus), after.turn) == ((), (1, 1), 1, 1)


def test_selling_to_an_empty_stack_is_allowed_and_an_empty_pile_pays_no_bonus():
    before = position("cloth cloth cloth", tokens={"cloth": []}, bonus=((), (4,), (8,)))
    trader = play(before, Sell("cloth", 3)).traders[0]
    assert (trader.hand, trader.goods, trader.bonus) == ((), (), ())


def test_selling_both_cloth_leaves_the_gold_between_them():
    assert play(position("cloth gold cloth"), Sell("cloth", 2)).traders[0].hand == ("gold",)


REFUSED = [
    ("round_over", position(end="deck"), Camels()),
    ("hand_full", position(SEVEN), Take("gold")),
    ("not_in_market", position(), Take("diamond")),
    ("not_in_market", position(herd=2), swap("gold gold", "camel camel")),
    ("single_camel", position(), Take("camel")),
    ("no_camels", position(market="gold gold cloth cloth spice"), Camels()),
    ("exchange_too_small", position("spice"), swap("gold", "spice")),
    ("exchange_too_small", position(), swap("", "")),
    ("exchange_takes_camel", position("spice spice"), swap("gold camel", "spice spice")),
    ("exchange_uneven", position("spice"), swap("gold cloth", "spice")),
    ("exchange_same_good", position("cloth spice"), swap("gold cloth", "cloth spice")),
    ("herd_too_small", position(herd=1), swap("gold cloth", "camel camel")),
    ("not_in_hand", position("spice"), swap("gold cloth", "spice spice")),
    ("exchange_overfills_hand", position(SEVEN, 1), swap("gold cloth", "camel spice")),
    ("camel_not_for_sale", position(herd=3), Sell("camel", 3)),
    ("sale_empty", position("cloth"), Sell("cloth", 0)),
    ("sale_empty", position("cloth"), Sell("cloth", -1)),
    ("not_in_hand", position("cloth"), Sell("cloth", 10**30)),
    ("sale_too_small", position("diamond diamond", tokens={"diamond": [5]}), Sell("diamond", 1)),
]


@pytest.mark.parametrize(("code", "before", "move"), REFUSED, ids=[case[0] for case in REFUSED])
def test_each_illegal_move_is_refused_with_its_own_reason(code, before, move):
    with pytest.raises(IllegalMove) as refused:
        play(before, move)
    assert (refused.value.code, str(refused.value)) == (code, REASONS[code])
    assert move not in legal_moves(before)


def test_every_reason_has_a_case():
    assert {case[0] for case in REFUSED} == set(REASONS)


def test_the_third_empty_stack_ends_the_round_and_the_second_does_not():
    tokens = {"diamond": [], "cloth": [1]}
    assert play(position("cloth", tokens=tokens), Sell("cloth", 1)).end is None
    assert play(position("cloth", tokens={**tokens, "gold": []}), Sell("cloth", 1)).end == "tokens"


@pytest.mark.parametrize(
    ("deck_end", "deck", "end"),
    [
        ("refill", "spice spice spice", None),
        ("refill", "spice spice", "deck"),
        ("empty", "spice spice spice spice", None),
        ("empty", "spice spice spice", "deck"),
        ("empty", "spice spice", "deck"),
    ],
)
def test_drawing_the_last_card_ends_the_round_only_by_the_empty_reading(deck_end, deck, end):
    after = play(position(deck=deck, deck_end=deck_end), Camels())
    assert (after.end, after.traders[0].herd) == (end, 3)


def test_with_no_deck_left_sales_and_exchanges_go_on_until_a_card_is_taken():
    before = position("spice", 2, deck="")
    assert play(before, Sell("spice", 1)).end is play(before, swap("gold cloth", "camel camel")).end is None
    after = play(before, Take("gold"))
    assert (after.end, after.market) == ("deck", ("camel", "camel", "camel", None, "cloth"))


def test_forty_exchanges_in_a_row_end_the_round_and_any_other_move_breaks_the_run():
    move = swap("gold cloth", "camel camel")
    assert play(position(herd=2, exchanges=38), move).end is None
    assert play(position(herd=2, exchanges=39), move).end == "stalled"
    assert play(position(exchanges=39), Camels()).exchanges == 0


def test_a_card_is_known_from_when_it_is_taken_until_one_of_its_kind_is_given_up():
    round = play(position("cloth cloth", 1, "cloth gold spice camel camel"), Take("cloth"))
    assert round.traders[0].known == ("cloth",)
    round = play(round._replace(turn=0), swap("gold spice", "cloth camel"))
    assert round.traders[0].known == ("gold", "spice")
    assert play(round._replace(turn=0), Sell("spice", 1)).traders[0].known == ("gold",)
