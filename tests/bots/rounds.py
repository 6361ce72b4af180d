"""Rounds and views for the tests of the bots and the review."""

from random import Random

from app.bots import choose
from app.room.options import Options
from app.room.state import Names, Room
from app.room.views import room_view
from app.rules import GOODS, Match, Trader, move_json, other, play, shuffled, start_round
from app.rules.cards import SHUFFLED_CARDS, in_order, without
from tests.support.deals import redealt


def view_of(round, seat="in turn"):
    room = Room("room", Options(deck_end=round.deck_end), ("a", "b"), match=Match(1, round))
    return room_view(room, Names(("Asha", "Ben")), round.turn if seat == "in turn" else seat)


def played_out(seed, levels=("medium", "medium"), deck_end="refill"):
    """Every position of one round between two levels."""
    rounds = [start_round(shuffled(seed % 2, Random(seed)), deck_end)]
    while not (round := rounds[-1]).end:
        rounds.append(play(round, choose(levels[round.turn], view_of(round), seed * 1000 + len(rounds))))
    return rounds


def reshuffled(round, chance):
    """The same round to the seat in turn, with everything that it cannot see dealt anew."""
    rival = round.traders[other(round.turn)]
    hidden = without(rival.hand, rival.known)
    goods = [card for card in hidden + round.deck if card != "camel"]
    held = tuple(chance.sample(goods, len(hidden)))
    deck = chance.sample(without(hidden + round.deck, held), len(round.deck))
    piles = [
        [*pile, *(t.value for t in rival.bonus if t.cards == size)]
        for size, pile in enumerate(round.bonus, 3)
    ]
    for pile in piles:
        chance.shuffle(pile)
    bonus = tuple(token._replace(value=piles[token.cards - 3].pop()) for token in rival.bonus)
    traders = list(round.traders)
    traders[other(round.turn)] = rival._replace(hand=in_order(rival.known + held), bonus=bonus)
    deal = redealt(round, chance)
    return round._replace(deal=deal, traders=tuple(traders), deck=tuple(deck), bonus=tuple(map(tuple, piles)))


def last_card(deck_end):
    """Seat 0 leads by 8, less the camel token, with one card in the deck. Seat 1 is about to sell six gold.

    Ending the round now wins. Taking the two camels does so in either reading; taking a good does so
    only where an empty deck ends the round.
    """
    traders = (
        Trader(("cloth", "spice", "spice", "leather"), 1, goods=(7, 7, 5, 5, 5, 5, 3, 3)),
        Trader(("gold",) * 6, 8, known=("gold",) * 6, goods=(5, 5, 5, 5, 5, 4, 3)),
    )
    market, deck = ("camel", "camel", "silver", "silver", "cloth"), ("leather",)
    unsold = market + deck + traders[0].hand + traders[1].hand
    discards = tuple(SHUFFLED_CARDS.count(good) - unsold.count(good) for good in GOODS)
    start = start_round(shuffled(0, Random(0)), deck_end)
    return start._replace(traders=traders, market=market, deck=deck, discards=discards)


def like(level):
    """For `play_the_computer`: the moves of that level."""
    return lambda view, _: move_json(choose(level, view, view["ply"]))
