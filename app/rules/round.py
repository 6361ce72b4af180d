"""One round's position, secrets included."""

from typing import Final, Literal, NamedTuple

from app.rules.cards import GOODS, MARKET_CAMELS, RANK, TOKENS, Card, Deal, Good, Piles, Seat, in_order
from app.rules.moves import Move

DeckEnd = Literal["refill", "empty"]
RoundEnd = Literal["tokens", "deck", "stalled"]
Market = tuple[Card | None, ...]
HeadStart = tuple[int, ...]
"""Rupees that are added to each seat's score."""
NO_HEAD_START: Final[HeadStart] = (0, 0)
LARGEST_HEAD_START: Final = 30


class Bonus(NamedTuple):
    cards: int
    """The pile that it came from: 3, 4 or 5."""
    value: int


class Trader(NamedTuple):
    """What one seat holds."""

    hand: tuple[Card, ...]
    herd: int
    known: tuple[Card, ...] = ()
    """The part of the hand that anyone watching can be sure of."""
    goods: tuple[int, ...] = ()
    bonus: tuple[Bonus, ...] = ()


class Round(NamedTuple):
    deal: Deal
    deck_end: DeckEnd
    turn: Seat
    traders: tuple[Trader, Trader]
    market: Market
    """Five slots. One is None only when the deck could not refill it, which ends the round."""
    deck: tuple[Card, ...]
    bonus: Piles
    discards: tuple[int, ...] = (0,) * len(GOODS)
    """Cards sold, by good. The token stacks follow from it."""
    moves: tuple[Move, ...] = ()
    exchanges: int = 0
    """How many of the latest moves in a row were exchanges."""
    end: RoundEnd | None = None
    head_start: HeadStart = NO_HEAD_START

    def tokens(self, good: Good) -> tuple[int, ...]:
        """What is left of a stack, top first."""
        return TOKENS[good][self.discards[RANK[good]] :]


def start_round(deal: Deal, deck_end: DeckEnd = "refill", head_start: HeadStart = NO_HEAD_START) -> Round:
    cards = deal.cards
    camels: Market = ("camel",) * MARKET_CAMELS
    traders = (_dealt(cards[:5]), _dealt(cards[5:10]))
    market, deck = camels + cards[10:12], cards[12:]
    return Round(deal, deck_end, deal.first, traders, market, deck, deal.bonus, head_start=head_start)


def _dealt(cards: tuple[Card, ...]) -> Trader:
    return Trader(in_order(card for card in cards if card != "camel"), cards.count("camel"))
