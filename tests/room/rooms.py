"""Rooms without a server."""

import random
from functools import reduce

import pytest

from app.base.refusals import Refusal
from app.play.dealers import Shuffler
from app.room.commands import Play
from app.room.decide import decide, opening
from app.room.options import Options
from app.room.state import Names, apply, restore
from app.room.views import legal_moves_view, room_view
from app.rules import move_from
from app.rules.record import deal_from
from tests.support.client import brisk

ASHA, BEN, EVE = ("a",), ("b",), ("e",)
START = 1000


class Given(Shuffler):
    def __init__(self, deal=None):
        super().__init__(random.Random(1))
        self._deal = deal

    def deal(self, first):
        return deal_from({**self._deal, "first": first}) if self._deal else super().deal(first)


def started(deal=None, **options):
    return restore("room", opening("a", "b", Options(**{"first": "me", **options}), START, Given(deal)))


def after(room, *commands, now=START):
    for command in commands:
        room = reduce(apply, decide(room, command, now, Given()), room)
    return room


def moved(room, *moves, now=START):
    """The seats in turn play `moves`; None is a brisk one."""
    for move in moves or [None]:
        move = move or move_from(brisk(legal_moves_view(room, room.turn), random.Random(room.ply)))
        room = after(room, Play((room.players[room.turn],), room.ply, move), now=now)
    return room


def next_round(room, now=START):
    rounds = len(room.match.rounds)
    while len(room.match.rounds) == rounds:
        room = moved(room, now=now)
    return room


def refused(room, command, now=START):
    with pytest.raises(Refusal) as refusal:
        after(room, command, now=now)
    return refusal.value.code


def seen(room, seat):
    return room_view(room, Names(("Asha", "Ben")), seat)
