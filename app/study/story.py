"""A round's figures as a story: the moments that moved it, and what decided it."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import Final, Literal

from app.rules import Move, Round, Seat, other, score
from app.rules.cards import BONUS_PILES, CAMEL_TOKEN
from app.study.verdicts import Decider, Moment, MoveReview, Verdict

MISTAKE: Final = 0.05
STROKE: Final = 0.08
"""Of luck. The graph's own sampling moves it by about a third of this."""
DECISIVE: Final = 0.15


def twist(verdict: Verdict, was: float, now: float) -> Literal["worked", "unlucky"] | None:
    """Where the player's view and the full picture part. `was` and `now` are that player's share of the graph."""
    if verdict["better"]:
        # A graph that stays at nothing has not been spared by the move.
        spared = now > max(was - verdict["cost"] / 10, verdict["chance"] - verdict["cost"] / 2)
        return "worked" if spared or now > was + STROKE / 3 else None
    return "unlucky" if now < was - DECISIVE else None


def moments(
    rounds: Sequence[Round],
    moves: Sequence[MoveReview],
    chances: Sequence[float],
    dealt: float,
    expected: Callable[[Round, Move], float],
) -> Iterator[Moment]:
    """`dealt` is seat 0's chance from the deal alone, and `expected` gives it before a move has turned anything up."""
    if abs(dealt - 0.5) >= STROKE:
        yield _stroke("deal", 0, dealt - 0.5)
    for index, move in enumerate(moves):
        if move["cost"] >= MISTAKE:
            yield {"kind": "decision", "seat": move["seat"], "move": index, "size": move["cost"]}
        before, after = rounds[index : index + 2]
        drawn = before.deck[: len(before.deck) - len(after.deck)]
        won = after.traders[move["seat"]].bonus[len(before.traders[move["seat"]].bonus) :]
        if abs(move["luck"]) < STROKE / 2 or not (won or (drawn and not after.end)):
            continue
        if abs(swing := chances[index + 1] - expected(before, after.moves[-1])) >= STROKE:
            stroke = _stroke("bonus" if won else "draw", index, swing)
            if won:
                stroke["value"] = won[0].value
                above_usual = won[0].value - median(BONUS_PILES[won[0].cards - 3])
                if above_usual * (1 if stroke["seat"] == move["seat"] else -1) <= 0:
                    continue  # the swing is not the token's
            else:
                stroke["cards"] = [*drawn]
            yield stroke


def decided_by(
    end: Round, moves: Sequence[MoveReview], found: Sequence[Moment]
) -> tuple[Decider, Moment | None]:
    if not end.end:
        return "unfinished", None
    (first, second), camel_token, winner, _ = score(end)
    if winner is None:
        return "dead_heat", None
    large = sorted((each for each in found if each["size"] >= DECISIVE), key=lambda each: -each["size"])
    for each in large:
        # Only a risk that ended the round is known to have won it.
        if each["kind"] == "decision" and each["seat"] == winner and each["move"] == len(moves) - 1:
            return "gamble", each
    if abs(first - second) < end.head_start[winner] - end.head_start[other(winner)]:
        return "head_start", None
    if camel_token == winner and abs(first - second) < CAMEL_TOKEN:
        return "camel_token", None
    for each in large:
        if each["kind"] != "decision":
            if each["seat"] == winner:
                return "luck", each
        elif each["seat"] == other(winner) and not moves[each["move"]]["twist"]:
            return "mistake", each
    edge = sum(move["cost"] * (-1 if move["seat"] == winner else 1) for move in moves)
    return "steadiness" if edge >= DECISIVE else "nothing", None


def _stroke(kind: Literal["deal", "draw", "bonus"], move: int, swing: float) -> Moment:
    favoured: Seat = 0 if swing > 0 else 1
    return {"kind": kind, "seat": favoured, "move": move, "size": round(abs(swing), 3)}
