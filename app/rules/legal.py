"""Every legal move, listed without playing any: the tests hold this list equal to what `play` accepts."""

from collections.abc import Iterator
from itertools import combinations

from app.rules.cards import GOODS, HAND_LIMIT, SMALLEST_SALE, Card, in_order
from app.rules.moves import Camels, Exchange, Move, Sell, Take
from app.rules.round import Round, Trader


def legal_moves(round: Round) -> list[Move]:
    """The distinct moves of the seat in turn; cards of one type are interchangeable."""
    if round.end:
        return []
    trader = round.traders[round.turn]
    offered = in_order(card for card in round.market if card and card != "camel")
    moves: list[Move] = []
    if len(trader.hand) < HAND_LIMIT:
        moves += map(Take, dict.fromkeys(offered))
    if "camel" in round.market:
        moves.append(Camels())
    for good in GOODS:
        moves += (Sell(good, count) for count in range(SMALLEST_SALE[good], trader.hand.count(good) + 1))
    moves += _exchanges(offered, trader)
    return moves


def _exchanges(offered: tuple[Card, ...], trader: Trader) -> Iterator[Exchange]:
    # Each camel given makes the hand one card larger.
    camels: tuple[Card, ...] = ("camel",)
    camels *= min(trader.herd, HAND_LIMIT - len(trader.hand))
    for size in range(2, len(offered) + 1):
        for take in dict.fromkeys(combinations(offered, size)):
            spare = tuple(card for card in trader.hand if card not in take) + camels
            for give in dict.fromkeys(combinations(spare, size)):
                yield Exchange(take, give)
