"""A record file, opened for study. A crafted one can take a second to check, so this runs in a worker."""

from hashlib import sha256
from typing import Literal, NamedTuple

from pydantic_core import to_json
from typing_extensions import TypedDict

from app.room.shapes import ResultView, RoundView
from app.room.views import result_view, round_view
from app.rules import BadRecord, Card, Deal, DeckEnd, Move, Record, Round, move_json, read_record, replay
from app.rules.record import DealJson, Outcome, deal_json
from app.rules.round import HeadStart
from app.study.review import VERSION


class ReplayedRound(TypedDict):
    """`positions[n]` is the table after `n` moves, all face up. `result` is null for a round cut short.

    `deck` is the deck as dealt, top first: a position whose `deck` is 7 has the last seven of these left.
    """

    deal: DealJson
    deck: list[Card]
    positions: list[RoundView]
    result: ResultView | None


class Replay(TypedDict):
    players: list[str]
    seals: Literal[1, 2]
    deck_end: DeckEnd
    rounds: list[ReplayedRound]
    outcome: Outcome | None


class Fault(TypedDict):
    """`round` and `move` count from 1, and are null where they do not apply.

    `cause` is the code of the rule that a move breaks, or else `unreadable`, `bad_deal`,
    `bad_commitment` or `bad_outcome`.
    """

    detail: str
    round: int | None
    move: int | None
    cause: str


class PlayedRound(NamedTuple):
    """All that a review depends on: no name, and no room."""

    id: str
    deal: Deal
    moves: tuple[Move, ...]
    deck_end: DeckEnd
    head_start: HeadStart


def replay_json(file: bytes) -> bytes | Fault:
    """A `Replay`."""
    opened = _opened(file)
    if isinstance(opened, dict):
        return opened
    record, rounds = opened
    shown: Replay = {
        "players": record["players"],
        "seals": record.get("seals", 2),
        "deck_end": record.get("deck_end", "refill"),
        "rounds": [_replayed(number, positions) for number, positions in enumerate(rounds, 1)],
        "outcome": record.get("outcome"),
    }
    return to_json(shown)


def played_round(file: bytes, number: int) -> PlayedRound | Fault | None:
    """None if the record has no such round."""
    opened = _opened(file)
    if isinstance(opened, dict):
        return opened
    _, rounds = opened
    if not 1 <= number <= len(rounds):
        return None
    end = rounds[number - 1][-1]
    content = to_json([VERSION, end.deck_end, deal_json(end.deal), [move_json(move) for move in end.moves]])
    if any(end.head_start):
        content += to_json(end.head_start)
    return PlayedRound(sha256(content).hexdigest()[:32], end.deal, end.moves, end.deck_end, end.head_start)


def _replayed(number: int, positions: list[Round]) -> ReplayedRound:
    return {
        "deal": deal_json(positions[0].deal),
        "deck": list(positions[0].deck),
        "positions": [round_view(position, number, None, over=True) for position in positions],
        "result": result_view(positions[-1]) if positions[-1].end else None,
    }


def _opened(file: bytes) -> tuple[Record, list[list[Round]]] | Fault:
    try:
        record = read_record(file)
        return record, replay(record)
    except BadRecord as error:
        return {"detail": str(error), "round": error.round, "move": error.move, "cause": error.cause}
