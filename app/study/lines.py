"""A *line* is how a round tends to go on after one move: the same sampled deals, played on by the networks."""

from typing import Final, NamedTuple

import numpy as np

from app.bots import positions as at
from app.bots.choices import Choices
from app.bots.network import load
from app.bots.positions import Counts, Flags, Indices, Positions
from app.bots.search import imagine, reply

DEALS: Final = 64
PLIES: Final = 11


class Line(NamedTuple):
    steps: Positions
    """By step, row and deal, all laid out for the mover. Step 0 is before the move, 1 after it, 2 after the reply."""

    def given(self, hand: slice) -> Counts:
        """By move, good and deal: the cards that left this hand in a sale."""
        selling = self.steps[1:, at.EXCHANGES, None] == 0
        sold: Counts = np.maximum(self.steps[:-1, hand] - self.steps[1:, hand], 0) * selling
        return sold

    def first_sale(self, hand: slice, good: int) -> Indices:
        """In each deal, the move at which this hand first sells `good`, or one past the last."""
        sales = self.given(hand)[:, good] > 0
        return np.where(sales.any(axis=0), sales.argmax(axis=0), len(sales))

    def bonuses(self) -> Counts:
        """By pile and deal, the tokens that the mover wins."""
        won: Counts = (self.steps[:-1, at.PILES] - self.steps[1:, at.PILES])[::2].sum(axis=0)
        return won

    def replied_taking(self, card: int) -> float:
        """The share of deals in which the reply takes this card."""
        row = at.RIVAL_CARDS.start + card
        return float((self.steps[2, row] > self.steps[1, row]).mean())

    def over(self, step: int) -> Flags:
        return at.is_over(self.steps[step])


def lines(position: Positions, moves: Choices, rng: np.random.Generator) -> list[Line]:
    samples, decks = imagine(position, load().suspicion(position), DEALS, rng)
    count = len(moves.position)
    steps = [np.tile(samples, count), np.tile(samples, count)]
    at.play(steps[1], np.repeat(moves.taken, DEALS, axis=1), np.repeat(moves.given, DEALS, axis=1))
    for ply in range(PLIES):
        last = at.turned(steps[-1]) if ply % 2 else steps[-1]
        following, going = at.turned(last), ~at.is_over(last)
        if going.any():
            following[:, going] = reply(load(), at.refill(last[:, going], decks))
        steps.append(following if ply % 2 else at.turned(following))
    return [Line(each) for each in np.split(np.stack(steps), count, axis=2)]
