"""What is in the box, and one shuffle of it."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Final, Literal, NamedTuple, get_args

Good = Literal["diamond", "gold", "silver", "cloth", "spice", "leather"]
Card = Literal[Good, "camel"]
Seat = Literal[0, 1]

GOODS: Final[tuple[Good, ...]] = get_args(Good)
CARDS: Final[tuple[Card, ...]] = get_args(Card)
SEATS: Final[tuple[Seat, Seat]] = (0, 1)
RANK: Final[Mapping[Card, int]] = {card: rank for rank, card in enumerate(CARDS)}

COPIES: Final[Mapping[Card, int]] = dict(zip(CARDS, (6, 6, 6, 8, 8, 10, 11), strict=True))
SMALLEST_SALE: Final[Mapping[Good, int]] = dict(zip(GOODS, (2, 2, 2, 1, 1, 1), strict=True))
TOKENS: Final[Mapping[Good, tuple[int, ...]]] = {
    "diamond": (7, 7, 5, 5, 5),
    "gold": (6, 6, 5, 5, 5),
    "silver": (5, 5, 5, 5, 5),
    "cloth": (5, 3, 3, 2, 2, 1, 1),
    "spice": (5, 3, 3, 2, 2, 1, 1),
    "leather": (4, 3, 2, 1, 1, 1, 1, 1, 1),
}
Piles = tuple[tuple[int, ...], ...]
BONUS_PILES: Final[Piles] = ((1, 1, 2, 2, 2, 3, 3), (4, 4, 5, 5, 6, 6), (8, 8, 9, 10, 10))
"""For sales of 3, 4, and 5 or more cards."""
CAMEL_TOKEN: Final = 5
HAND_LIMIT: Final = 7
MARKET_CAMELS: Final = 3
SHUFFLED_CARDS: Final[tuple[Card, ...]] = tuple(
    card for card in CARDS for _ in range(COPIES[card] - (MARKET_CAMELS if card == "camel" else 0))
)


class Deal(NamedTuple):
    """All the chance in one round. `cards` is top first: five, five, two for the market, then the deck."""

    first: Seat
    cards: tuple[Card, ...]
    bonus: Piles


def shuffled(first: Seat, chance: Random) -> Deal:
    """A deal drawn from the caller's source of chance."""
    cards = tuple(chance.sample(SHUFFLED_CARDS, len(SHUFFLED_CARDS)))
    return Deal(first, cards, tuple(tuple(chance.sample(pile, len(pile))) for pile in BONUS_PILES))


def other(seat: Seat) -> Seat:
    return 0 if seat else 1


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Dearest first, so that the order of a hand says nothing about how it came together."""
    return tuple(sorted(cards, key=RANK.__getitem__))


def without(cards: tuple[Card, ...], gone: Iterable[Card]) -> tuple[Card, ...]:
    """`cards` less one copy of each of `gone` that it has."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)
