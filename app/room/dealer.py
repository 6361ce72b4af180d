"""Where a room's chance comes from."""

from typing import Protocol

from app.rules import Deal, Seat


class Dealer(Protocol):
    def toss(self) -> Seat:
        """Who starts, where the options leave that open."""

    def deal(self, first: Seat) -> Deal: ...

    def salt(self) -> str:
        """For a deal's commitment: 32 bytes in hex, which nobody can guess."""
