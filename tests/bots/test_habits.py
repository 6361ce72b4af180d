import numpy as np

from app.bots.choices import legal
from app.bots.habits import HABITS, by_habit
from app.bots.levels import position_in
from app.bots.positions import CAMEL
from app.bots.reading import move_of
from app.bots.style import style_of
from app.rules import Exchange, Sell, Take, legal_moves, start_round
from app.rules.record import deal_from
from tests.bots.rounds import played_out, view_of
from tests.support.deals import deal


def test_each_style_shows_in_the_moves_that_a_merchant_makes_of_the_same_positions():
    seen = np.hstack([position_in(view_of(round)) for seed in range(8) for round in played_out(seed)[:-1]])
    choices, counts = legal(seen), {}
    for level, habits in HABITS.items():
        _, taken, given = choices.only(by_habit(habits, seen, choices, np.random.default_rng(0)))
        takes, gives = taken.sum(axis=0), given.sum(axis=0)
        counts[level] = {
            "small sales": ((takes == 0) & (gives < 4)).sum(),
            "camels": (taken - given)[CAMEL].sum(),
            "precious": taken[:3].sum(),
            "exchanges": (takes == gives).sum(),
        }

    def ranked(figure):
        return sorted(counts, key=lambda level: counts[level][figure])

    assert (ranked("small sales")[0], set(ranked("small sales")[-2:])) == ("hoarder", {"beginner", "easy"})
    assert (ranked("precious")[0], ranked("precious")[-1]) == ("beginner", "jeweller")
    assert (ranked("camels")[-1], ranked("exchanges")[-1]) == ("herder", "swapper")


def test_a_style_counts_only_its_own_seats_moves():
    round = played_out(1)[-1]
    moves = (Sell("gold", 4), Exchange(("gold", "cloth"), ("camel", "camel")), Sell("cloth", 1), Take("gold"))
    round = round._replace(moves=moves)
    assert style_of([(round, round.deal.first)])[:4] == (2.5, 1, 4, 0)
    assert style_of([(round, 1 - round.deal.first)])[:4] == (0, 0, 0, 1)


def test_however_carelessly_a_merchant_plays_it_does_not_split_a_set_or_trade_down():
    round = start_round(deal_from(deal("gold gold gold silver silver", market="diamond leather")))
    alike = np.repeat(position_in(view_of(round)), 200, axis=1)
    choices, careless = legal(alike), HABITS["beginner"]._replace(noise=50)
    made = {move_of(choices, index) for index in by_habit(careless, alike, choices, np.random.default_rng(0))}
    assert set(legal_moves(round)) - made == {
        Sell("gold", 2),
        Exchange(("diamond", "leather"), ("gold", "gold")),
    }
