"""Rounds in a row, until someone has enough seals."""

from typing import NamedTuple

from app.rules.cards import Deal, Seat, other
from app.rules.moves import Move
from app.rules.play import play
from app.rules.round import NO_HEAD_START, DeckEnd, HeadStart, Round, start_round
from app.rules.scoring import score


class Match(NamedTuple):
    seals_to_win: int
    round: Round
    """The latest round. Once it has ended, either there is a winner or the next must be dealt."""
    earlier: tuple[Round, ...] = ()
    seals: tuple[int, int] = (0, 0)
    ply: int = 0

    @classmethod
    def start(
        cls,
        deal: Deal,
        seals_to_win: int = 2,
        deck_end: DeckEnd = "refill",
        head_start: HeadStart = NO_HEAD_START,
    ) -> "Match":
        return cls(seals_to_win, start_round(deal, deck_end, head_start))

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.earlier, self.round)

    @property
    def winner(self) -> Seat | None:
        if self.seals[0] >= self.seals_to_win:
            return 0
        return 1 if self.seals[1] >= self.seals_to_win else None

    @property
    def next_starter(self) -> Seat:
        """The loser of the round that has ended; after a dead heat, whoever did not start it."""
        winner = score(self.round).winner
        return other(self.round.deal.first if winner is None else winner)

    def played(self, move: Move) -> "Match":
        """Raises `IllegalMove`."""
        round, seals = play(self.round, move), self.seals
        if round.end:
            winner = score(round).winner
            seals = (seals[0] + (winner == 0), seals[1] + (winner == 1))
        return Match(self.seals_to_win, round, self.earlier, seals, self.ply + 1)

    def dealt(self, deal: Deal) -> "Match":
        """Begin the next round. Raises `ValueError` if it is not due, or has the wrong starter."""
        if not self.round.end:
            raise ValueError("the round before it is not finished")
        if self.winner is not None:
            raise ValueError("the match was already decided")
        if deal.first != self.next_starter:
            raise ValueError(f"seat {self.next_starter} must start it, not seat {deal.first}")
        return self._replace(
            round=start_round(deal, self.round.deck_end, self.round.head_start), earlier=self.rounds
        )

    def history(self) -> list[tuple[int, Seat, Move]]:
        """The round number, seat and move of every ply."""
        return [
            (number, other(round.deal.first) if index % 2 else round.deal.first, move)
            for number, round in enumerate(self.rounds, 1)
            for index, move in enumerate(round.moves)
        ]
