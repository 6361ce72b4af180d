"""Between the shapes of the API and the arrays: a view becomes a position, and an option a move."""

from collections.abc import Sequence

import numpy as np

from app.bots import positions as at
from app.bots.choices import Choices
from app.bots.positions import CAMEL, Counts, Positions
from app.room.shapes import RoundView, SeatView
from app.rules import CARDS, GOODS, Camels, Card, DeckEnd, Exchange, Move, Seat, Sell, Take
from app.rules.cards import BONUS_PILES


def _counts(cards: Sequence[Card]) -> Counts:
    return np.array([cards.count(card) for card in CARDS], np.int16)


def _cards(counts: Counts) -> tuple[Card, ...]:
    return tuple(card for card, count in zip(CARDS, counts, strict=True) for _ in range(count))


def _seat(seat: SeatView, seen: list[int | None]) -> list[int]:
    """A seat's rows. A face-down bonus token counts as the mean of those of its pile not `seen`."""
    rupees: float = seat["head_start"] + sum(seat["goods"])
    for token in seat["bonus"]:
        rupees += token["value"] or _mean_of_rest(BONUS_PILES[token["cards"] - 3], seen)
    hand, known = _counts(seat["hand"] or seat["known"])[:CAMEL], _counts(seat["known"])[:CAMEL]
    return [*hand, seat["herd"], *known, round(at.TENTHS * rupees), len(seat["bonus"]), len(seat["goods"])]


def _mean_of_rest(pile: tuple[int, ...], seen: list[int | None]) -> float:
    # No value is in two piles, so a value names its pile.
    gone = [value for value in seen if value and value in pile]
    return (sum(pile) - sum(gone)) / (len(pile) - len(gone))


def read_position(table: RoundView, you: Seat, deck_end: DeckEnd) -> Positions:
    """The one position that `you` see.

    Where the rival's hand is face down, it is filled up with the cheapest unseen goods. Nothing depends
    on that choice: the networks are not shown it, and a search deals those cards anew.
    """
    me, rival = table["seats"][you], table["seats"][1 - you]
    seen = [token["value"] for token in me["bonus"]]
    position = np.zeros(at.ROWS, np.int16)
    position[at.MINE], position[at.THEIRS] = _seat(me, seen), _seat(rival, seen)
    position[at.MARKET] = _counts(table["market"])
    unseen = at.COPIES - position[at.CARDS] - position[at.RIVAL_CARDS] - position[at.MARKET]
    unseen[:CAMEL] -= np.array([table["discards"].get(good, 0) for good in GOODS], np.int16)
    hidden = rival["hand_size"] - position[at.RIVAL_HAND].sum()
    filling = _counts([card for card in reversed(_cards(unseen)) if card != "camel"][:hidden])
    position[at.RIVAL_CARDS] += filling
    position[at.DECK] = unseen - filling
    position[at.STACK] = [len(table["tokens"][good]) for good in GOODS]
    position[at.PILES] = [table["bonus"]["3"], table["bonus"]["4"], table["bonus"]["5"]]
    position[at.DECK_SIZE], position[at.RESERVE] = table["deck"], deck_end == "empty"
    position[at.EXCHANGES] = table["exchanges"]
    return position[:, None]


def move_of(choices: Choices, index: int) -> Move:
    taken, given = _cards(choices.taken[:, index]), _cards(choices.given[:, index])
    if not taken:
        return Sell(given[0], len(given))
    if given:
        return Exchange(taken, given)
    return Camels() if taken[0] == "camel" else Take(taken[0])
