"""Whole matches played in advance, so that every contender gets the same moves and the load only sends them."""

from functools import reduce
from random import Random
from typing import Final, NamedTuple

from pydantic_core import to_json

from app.live.frames import encoded
from app.room.commands import Play
from app.room.decide import decide, opening
from app.room.options import Options
from app.room.state import Names, Room, apply, restore
from app.room.views import room_view
from app.rules import Camels, Move, Round, Seat, Sell, Take, legal_moves, move_json, score
from app.rules.cards import SEATS
from benchmarks.launcher import OneShuffle

NAMES: Final = ("Asha", "Ben")


class Script(NamedTuple):
    number: int
    moves: list[tuple[Seat, str]]
    """Who moves, and the move in JSON."""
    scores: list[list[int]]
    rooms: list[Room]
    """The room at each ply, from the deal to the end."""

    def views(self) -> list[list[str]]:
        """The frame that each seat is pushed at each ply."""
        return [
            [encoded({"type": "view", "view": room_view(room, Names(NAMES), seat)}) for seat in SEATS]
            for room in self.rooms
        ]


def write_script(number: int) -> Script:
    whim, dealer = Random(number), OneShuffle()
    room = restore(f"Script{number:06}", opening(NAMES[0], NAMES[1], Options(first="me"), 0, dealer))
    rooms, moves = [room], list[tuple[Seat, str]]()
    while room.match and (seat := room.turn) is not None:
        move = _plausible_move(room.match.round, whim)
        room = reduce(apply, decide(room, Play((NAMES[seat],), room.match.ply, move), 0, dealer), room)
        moves.append((seat, to_json(move_json(move)).decode()))
        rooms.append(room)
    assert room.match
    return Script(number, moves, [list(score(round).rupees) for round in room.match.rounds], rooms)


def _plausible_move(round: Round, whim: Random) -> Move:
    """Drawn evenly from the legal moves, most would be exchanges, and a round would run to twice its length."""
    moves, hand = legal_moves(round), round.traders[round.turn].hand
    exchanges = sum(not isinstance(move, Take | Camels | Sell) for move in moves)

    def appeal(move: Move) -> float:
        if isinstance(move, Sell):
            return move.count**2 / 3 if move.count == hand.count(move.good) else 0
        if isinstance(move, Camels):
            return round.market.count("camel") ** 2 / 3
        return 1.5 if isinstance(move, Take) else 1.5 / exchanges

    return whim.choices(moves, [appeal(move) for move in moves])[0]
