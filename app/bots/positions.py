"""Many positions at once, as one integer array: a row for each fact and a column for each position.

A position is laid out for one seat: `MINE` is the seat to move, or the one that has just moved until
`refill` passes the turn. A bonus token counts as the mean of its pile, so playing needs no bonus order.
Cards are numbered diamond, gold, silver, cloth, spice, leather, camel.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Positions: TypeAlias = NDArray[np.int16]
Counts: TypeAlias = NDArray[np.int16]
Decks: TypeAlias = NDArray[np.int8]  # a row for each deal; the top card is the last one left
Indices: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

CAMEL = 6
COPIES = np.array([6, 6, 6, 8, 8, 10, 11], np.int16)
STACKS = (
    (7, 7, 5, 5, 5),
    (6, 6, 5, 5, 5),
    (5, 5, 5, 5, 5),
    (5, 3, 3, 2, 2, 1, 1),
    (5, 3, 3, 2, 2, 1, 1),
    (4, 3, 2, 1, 1, 1, 1, 1, 1),
)
PILE_SIZES = (7, 6, 5)
PILE_MEANS = np.array([2, 5, 9], np.int16)
TENTHS = 10  # points are kept in tenths of a rupee, as a rival's hidden bonus is a mean

# The rows. A seat's cards are its six goods, then its herd.
MINE, THEIRS = slice(0, 16), slice(16, 32)
CARDS, HAND, HERD, KNOWN, POINTS, BONUSES, TOKENS = slice(0, 7), slice(0, 6), 6, slice(7, 13), 13, 14, 15
RIVAL_CARDS, RIVAL_HAND, RIVAL_HERD, RIVAL_KNOWN = slice(16, 23), slice(16, 22), 22, slice(23, 29)
RIVAL_POINTS, RIVAL_BONUSES, RIVAL_TOKENS = 29, 30, 31
MARKET, MARKET_GOODS, MARKET_CAMELS = slice(32, 39), slice(32, 38), 38
DECK = slice(39, 46)  # how many of each card, never their order
STACK = slice(46, 52)  # tokens left
PILES = slice(52, 55)
DECK_SIZE = 55
RESERVE = 56  # 1 where an empty deck ends the round, which is the same as never drawing its last card
EXCHANGES = 57
DEAL = 58  # the row of the decks that this position draws from
ROWS = 59

_PASSED = np.r_[THEIRS, MINE, MARKET.start : ROWS]
_KINDS = np.arange(7, dtype=np.int8)[:, None]
_STACK_ROWS = np.arange(6, dtype=np.int16)[:, None] * 10
# What a stack is still worth, by good and by tokens left.
_WORTH = np.array([[sum(stack[::-1][:left]) for left in range(10)] for stack in STACKS], np.int16).ravel()
_BONUS_VARIANCE = 0.65  # about the same in each pile


def total(counts: Counts) -> Counts:
    """Column sums, without numpy's slow widening to 64 bits."""
    sums: Counts = counts.sum(axis=0, dtype=np.int16)
    return sums


def tally(cards: Decks) -> Counts:
    """How many of each card there are in each row of `cards`, as columns."""
    counts: Counts = (cards[None] == _KINDS[:, :, None]).sum(axis=2, dtype=np.int16)
    return counts


def deal(rng: np.random.Generator, count: int) -> tuple[Positions, Decks]:
    """The first positions of `count` shuffled rounds."""
    pack = np.repeat(_KINDS, COPIES)[:-3]
    cards = rng.permuted(np.tile(pack, (count, 1)), axis=1)
    positions = np.zeros((ROWS, count), np.int16)
    positions[DECK], positions[MARKET] = tally(cards[:, :40]), tally(cards[:, 40:42])
    positions[CARDS], positions[RIVAL_CARDS] = tally(cards[:, 42:47]), tally(cards[:, 47:])
    positions[MARKET_CAMELS] += 3
    positions[STACK] = [[len(stack)] for stack in STACKS]
    positions[PILES] = [[size] for size in PILE_SIZES]
    positions[DECK_SIZE], positions[DEAL] = 40, np.arange(count)
    return positions, cards[:, :40]


def proceeds(stack: Counts, sold: Counts) -> Counts:
    """The rupees in goods tokens that selling `sold` of each good would bring."""
    before, after = _STACK_ROWS + stack, _STACK_ROWS + np.maximum(stack - sold, 0)
    rupees: Counts = _WORTH.take(before) - _WORTH.take(after)
    return rupees


def play(positions: Positions, taken: Counts, given: Counts) -> None:
    """Make one move in each position, in place, up to the refill. A sale takes nothing."""
    takes, gives = total(taken), total(given)
    selling = takes == 0
    sold = given[:CAMEL] * selling
    positions[CARDS] += taken - given
    positions[KNOWN] = np.maximum(positions[KNOWN] - given[:CAMEL], 0) + taken[:CAMEL]
    positions[MARKET] += given * ~selling - taken
    positions[EXCHANGES] = (positions[EXCHANGES] + 1) * (takes == gives)

    pile = np.minimum(gives * selling, 5) == np.array([[3], [4], [5]], np.int16)
    bonus = (pile & (positions[PILES] > 0)).astype(np.int16)
    tokens = np.minimum(sold, positions[STACK])
    rupees = total(proceeds(positions[STACK], sold)) + total(bonus * PILE_MEANS[:, None])
    positions[POINTS] += TENTHS * rupees
    positions[TOKENS] += total(tokens)
    positions[BONUSES] += total(bonus)
    positions[STACK] -= tokens
    positions[PILES] -= bonus


def draws_left(positions: Positions) -> Counts:
    """Cards that can still be drawn once the market is full again. Below zero, the round is over."""
    left: Counts = positions[DECK_SIZE] - positions[RESERVE] - (5 - total(positions[MARKET]))
    return left


def is_over(positions: Positions) -> Flags:
    """Whether the move just played ends the round."""
    sold_out = (positions[STACK] == 0).sum(axis=0, dtype=np.int16)
    over: Flags = (sold_out >= 3) | (draws_left(positions) < 0) | (positions[EXCHANGES] >= 40)
    return over


def turned(positions: Positions) -> Positions:
    """The same positions, laid out for the other seat."""
    return positions[_PASSED]


def refill(positions: Positions, decks: Decks) -> Positions:
    """Fill the markets and pass the turn. None of the rounds may be over."""
    passed = turned(positions)
    gaps = 5 - total(passed[MARKET])
    for drawn in range(int(gaps.max(initial=0))):
        short = np.flatnonzero(gaps > drawn)
        passed[DECK_SIZE, short] -= 1
        card = decks[passed[DEAL, short], passed[DECK_SIZE, short]]
        passed[MARKET.start + card, short] += 1
        passed[DECK.start + card, short] -= 1
    return passed


def lead(positions: Positions) -> Floats:
    """The margin in rupees if the round ended here, camel token included."""
    camel_token = 5 * TENTHS * np.sign(positions[HERD] - positions[RIVAL_HERD])
    margin: Floats = (positions[POINTS] - positions[RIVAL_POINTS] + camel_token).astype(np.float32) / TENTHS
    return margin


def final_odds(positions: Positions) -> Floats:
    """Log-odds of having won a finished round, for a seat that has not seen the rival's bonus tokens."""
    bonuses = positions[BONUSES] - positions[RIVAL_BONUSES]
    tie_break = np.sign(np.where(bonuses, bonuses, positions[TOKENS] - positions[RIVAL_TOKENS]))
    spread = np.sqrt(0.1 + _BONUS_VARIANCE * positions[RIVAL_BONUSES])
    # A logistic curve of slope 1.7 follows the normal distribution within a point.
    odds: Floats = np.clip(1.7 * (lead(positions) + tie_break / 2) / spread, -9, 9).astype(np.float32)
    return odds


def unseen(positions: Positions) -> Counts:
    """The cards that the seat cannot place: the deck and the hidden part of the rival's hand."""
    cards = positions[DECK].copy()
    cards[:CAMEL] += positions[RIVAL_HAND] - positions[RIVAL_KNOWN]
    return cards
