"""Dealers: one that shuffles, and one that is given its deal."""

import secrets
from random import Random, SystemRandom

from app.rules import Deal, Seat, shuffled
from app.rules.cards import SEATS


class Shuffler:
    def __init__(self, chance: Random | None = None) -> None:
        self._chance = chance or SystemRandom()

    def toss(self) -> Seat:
        return self._chance.choice(SEATS)

    def deal(self, first: Seat) -> Deal:
        return shuffled(first, self._chance)

    def salt(self) -> str:
        return secrets.token_hex(32)


class Given(Shuffler):
    def __init__(self, deal: Deal, salt: str | None = None) -> None:
        super().__init__()
        self._deal, self._salt = deal, salt

    def deal(self, first: Seat) -> Deal:
        return self._deal._replace(first=first)

    def salt(self) -> str:
        return self._salt or super().salt()
