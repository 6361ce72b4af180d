"""The three levels. Hard searches; easy and medium take one look, with a weaker player's habits."""

from typing import NamedTuple

import numpy as np

from app.bots import Effort
from app.bots import positions as at
from app.bots.choices import Choices, legal
from app.bots.network import Brain, load
from app.bots.positions import CAMEL, Flags, Positions, total
from app.bots.reading import move_of, read_position
from app.bots.search import STAGES, search
from app.room.options import Level
from app.room.shapes import View
from app.rules import Move


class Habits(NamedTuple):
    """How a player misjudges moves, in rupees."""

    haste: float  # added to any sale: cashing in now, instead of collecting a set
    shyness: float  # taken off an exchange, for each card in it
    noise: float


_STAGES = {"full": STAGES, "brief": STAGES[:1], "glance": ()}

HABITS = {
    "easy": Habits(haste=4.2, shyness=2.0, noise=1.0),
    "medium": Habits(haste=1.9, shyness=0.8, noise=1.0),
}


def position_in(view: View) -> Positions:
    table, you = view["round"], view["you"]
    if view["status"] != "playing" or table is None or you is None or table["turn"] != you:
        raise ValueError("a bot moves only from the view of the seat in turn")
    return read_position(table, you, view["options"]["deck_end"])


def _absurd(position: Positions, choices: Choices) -> Flags:
    """Moves that not even a beginner would play by mistake."""
    taken, given = choices.taken[:CAMEL], choices.given[:CAMEL]
    selling, stack = total(choices.taken) == 0, position[at.STACK]
    splits_a_set = selling & ((given > 0) & (given < position[at.HAND])).any(axis=0)
    earns_nothing = selling & (total(at.proceeds(stack, given)) == 0) & (total(given) < 3)
    trades_down = ~selling & (total(at.proceeds(stack, given)) > total(at.proceeds(stack, taken)))
    price = at.proceeds(stack, np.minimum(position[at.MARKET_GOODS], 1))
    overlooks = (total(choices.taken) == 1) & (total(taken) == 1) & (total(price * taken) <= price.max() - 4)
    absurd: Flags = splits_a_set | earns_nothing | trades_down | overlooks
    return absurd


def _by_habit(habits: Habits, position: Positions, choices: Choices, rng: np.random.Generator) -> int:
    forgetful = position.copy()  # it does not remember what the rival took
    forgetful[at.RIVAL_KNOWN] = 0
    rupees = load().judge(choices.played(forgetful)).margin
    excluded = _absurd(position, choices) & (rupees < rupees.max())
    takes, gives = total(choices.taken), total(choices.given)
    liking = rupees + habits.haste * (takes == 0) - habits.shyness * takes * (takes == gives)
    liking += habits.noise * rng.gumbel(size=len(liking))
    return int(np.where(excluded, -np.inf, liking).argmax())


def choose(level: Level, view: View, seed: int, effort: Effort) -> Move:
    position = position_in(view)
    choices, rng = legal(position), np.random.default_rng(seed % 2**128)
    if level == "hard":
        return move_of(choices, search(load(), position, choices, rng, _STAGES[effort]))
    return move_of(choices, _by_habit(HABITS[level], position, choices, rng))


def at_a_glance(brain: Brain, view: View) -> Move:
    """The move of a bare network: the one that it values most, with no search."""
    position = position_in(view)
    choices = legal(position)
    return move_of(choices, int(brain.judge(choices.played(position)).merit.argmax()))
