"""A match written down: the format of docs/record.md, and its check against the rules."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Final, Literal, NotRequired

from pydantic import Field, StrictInt, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from app.rules.cards import BONUS_PILES, CARDS, SHUFFLED_CARDS, Card, Deal, Seat
from app.rules.match import Match
from app.rules.moves import IllegalMove, MoveJson, move_from, move_json
from app.rules.round import DeckEnd, Round

MAX_RECORD_BYTES: Final = 512 * 1024

BonusPiles = TypedDict("BonusPiles", {"3": list[StrictInt], "4": list[StrictInt], "5": list[StrictInt]})


class DealJson(TypedDict):
    first: Seat
    cards: list[Card]
    bonus: BonusPiles


class RecordRound(DealJson):
    moves: list[MoveJson]


class Outcome(TypedDict):
    """How a match ended, when it was not by seals."""

    end: Literal["resignation", "time", "abort"]
    winner: Seat | None


class Record(TypedDict):
    format: Literal["jaipur-record"]
    version: Literal[1]
    players: Annotated[list[str], Field(min_length=2, max_length=2)]
    seals: NotRequired[Literal[1, 2]]
    deck_end: NotRequired[DeckEnd]
    rounds: list[RecordRound]
    outcome: NotRequired[Outcome | None]


class BadRecord(Exception):
    """The message names the round, the move and the cause, as far as they apply."""


_RECORD: Final = TypeAdapter(Record)


def deal_json(deal: Deal) -> DealJson:
    three, four, five = map(list, deal.bonus)
    return {"first": deal.first, "cards": list(deal.cards), "bonus": {"3": three, "4": four, "5": five}}


def deal_from(deal: DealJson) -> Deal:
    piles = deal["bonus"]
    return Deal(
        deal["first"], tuple(deal["cards"]), (tuple(piles["3"]), tuple(piles["4"]), tuple(piles["5"]))
    )


def write_record(
    players: Sequence[str],
    rounds: Sequence[Round],
    seals: Literal[1, 2] = 2,
    deck_end: DeckEnd = "refill",
    outcome: Outcome | None = None,
) -> Record:
    """A record holds whole shuffles, so give it only rounds that are over."""
    record: Record = {
        "format": "jaipur-record",
        "version": 1,
        "players": list(players),
        "seals": seals,
        "deck_end": deck_end,
        "rounds": [{**deal_json(r.deal), "moves": [move_json(move) for move in r.moves]} for r in rounds],
    }
    if outcome:
        record["outcome"] = outcome
    return record


def read_record(data: bytes) -> Record:
    """Parse a file as editors save it: UTF-8, 16 or 32, with or without a BOM, in any letter case."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"larger than {MAX_RECORD_BYTES // 1024} kB, which no record is")
    try:
        text = data.decode(json.detect_encoding(data))
        if not text.strip():
            raise BadRecord("the file is empty")
        document = _lowered(json.loads(text))
    except UnicodeDecodeError as error:
        raise BadRecord(f"byte {error.start + 1} is not {error.encoding}: save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise BadRecord(f"not JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise BadRecord("nested too deeply, or with a number too long, to be a record") from None
    if not isinstance(document, dict) or document.get("format") != "jaipur-record":
        raise BadRecord('not a Jaipur record: it lacks "format": "jaipur-record"')
    if isinstance(version := document.get("version"), int) and version > 1:
        raise BadRecord("written by a newer release, in a format after version 1: upgrade to read it")
    try:
        record = _RECORD.validate_python(document)
    except ValidationError as error:
        raise BadRecord(_located(error.errors()[0])) from None
    # JSON can spell half a surrogate pair, which nothing can print.
    record["players"] = [name.encode(errors="replace").decode() for name in record["players"]]
    return record


def replay(record: Record) -> list[list[Round]]:
    """For each round, every position from the deal to the last move. Raises `BadRecord`."""
    match: Match | None = None
    rounds = []
    for number, written in enumerate(record["rounds"], 1):
        try:
            deal = _checked(deal_from(written))
            if match:
                match = match.dealt(deal)
            else:
                match = Match.start(deal, record.get("seals", 2), record.get("deck_end", "refill"))
        except ValueError as error:
            raise BadRecord(f"round {number}: {error}") from None
        positions = [match.round]
        for count, move in enumerate(written["moves"], 1):
            try:
                match = match.played(move_from(move))
            except IllegalMove as error:
                raise BadRecord(f"round {number}, move {count}: {error} ({error.code})") from None
            positions.append(match.round)
        rounds.append(positions)
    if outcome := record.get("outcome"):
        if match and match.winner is not None:
            raise BadRecord("outcome: the match was already decided by seals")
        if (outcome["winner"] is None) != (outcome["end"] == "abort"):
            raise BadRecord("outcome: a resignation or a timeout has a winner, and an abort has none")
    return rounds


def _checked(deal: Deal) -> Deal:
    found, due = Counter(deal.cards), Counter(SHUFFLED_CARDS)
    for card in CARDS:
        if found[card] != due[card]:
            raise ValueError(f"the shuffle has {found[card]} {card} cards, not {due[card]}")
    for size, (pile, tokens) in enumerate(zip(deal.bonus, BONUS_PILES, strict=True), 3):
        if tuple(sorted(pile)) != tokens:
            raise ValueError(f"the bonus pile for {size} cards must hold {' '.join(map(str, tokens))}")
    return deal


def _lowered(value: object) -> object:
    """Every word of the format in lower case; the players' names stay as typed."""
    if isinstance(value, dict):
        named = {key.strip().lower(): item for key, item in value.items()}
        return {key: item if key == "players" else _lowered(item) for key, item in named.items()}
    if isinstance(value, list):
        return [_lowered(item) for item in value]
    # The format has no true or false; as words they are refused, where as values they would pass for 1 and 0.
    return str(value).strip().lower() if isinstance(value, str | bool) else value


def _located(error: ErrorDetails) -> str:
    place, path = [], error["loc"]
    for name, skip in (("round", 2), ("move", 3)):  # after a move's index comes its kind
        if len(path) > 1 and path[0] == f"{name}s":
            place.append(f"{name} {int(path[1]) + 1}")
            path = path[skip:]
    place += [f"item {step + 1}" if isinstance(step, int) else step for step in path]
    found = f", not {error['input']!a:.40}" if isinstance(error["input"], str | int | float) else ""
    cause = "".join(char if char.isprintable() else "?" for char in error["msg"][:200])
    return f"{', '.join(place)}: {cause}{found}"
