"""The computer opponent: a view in, a move out. See docs/computer.md."""

from pathlib import Path
from typing import Literal

from app.room.options import Level
from app.room.shapes import View
from app.rules import Move

__all__ = ["MASTER_WEIGHTS", "WEIGHTS", "Effort", "choose"]

Effort = Literal["full", "brief", "glance"]
"""How much hard and the master search: to their limit, in one batch of deals, or not at all."""

WEIGHTS = Path(__file__).with_name("weights.npz")
MASTER_WEIGHTS = Path(__file__).with_name("master.npz")


def choose(level: Level, view: View, seed: int, effort: Effort = "full") -> Move:
    """The move of the seat whose `view` this is. The same arguments give the same move.

    Raises `ValueError` unless it is that seat's turn.
    """
    from app.bots import levels  # numpy and the weights are loaded only by a process that thinks

    return levels.choose(level, view, seed, effort)
