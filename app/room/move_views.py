"""What may be seen of moves: the last, all that stand, and those that are taken back."""

from collections.abc import Sequence
from itertools import pairwise

from app.room.requests import moves_to_undo
from app.room.shapes import Gain, LastMove, PlayedMove, TakebackView, UndoneMove, WishView
from app.room.state import Room, positions
from app.rules import Camels, Exchange, Round, Seat, Sell, move_json, other, start_round
from app.rules.cards import RANK, TOKENS


def last_move(round: Round) -> LastMove | None:
    if not round.moves:
        return None
    return {"seat": other(round.turn), "move": move_json(round.moves[-1]), "gain": _gain(round)}


def _gain(round: Round) -> Gain:
    """Of the last move."""
    gain: Gain = {"camels": 0, "rupees": 0, "bonus": None}
    move = round.moves[-1]
    if isinstance(move, Camels):
        gain["camels"] = _camels_last_taken(round)
    elif isinstance(move, Sell) and move.good != "camel":
        sold, size = round.discards[RANK[move.good]], min(move.count, 5)
        gain["rupees"] = sum(TOKENS[move.good][sold - move.count : sold])
        claims = (each for each in round.moves if isinstance(each, Sell) and min(each.count, 5) == size)
        if size >= 3 and len([*claims]) <= len(round.deal.bonus[size - 3]):
            gain["bonus"] = len(round.traders[other(round.turn)].bonus) - 1
    return gain


def _camels_last_taken(round: Round) -> int:
    """By counting what came to the market. Playing the round over, for every view, would cost far more."""
    start = start_round(round.deal, round.deck_end)
    camels, drawn = start.market.count("camel"), 0
    for move in round.moves[:-1]:
        if isinstance(move, Exchange):
            camels += move.give.count("camel")
        elif not isinstance(move, Sell):
            gaps, camels = (camels, 0) if isinstance(move, Camels) else (1, camels)
            camels += start.deck[drawn : drawn + gaps].count("camel")
            drawn += gaps
    return camels


def history_view(room: Room, you: Seat | None) -> list[PlayedMove]:
    if room.options.daily and you is None:
        return []
    played = [
        (number, last)
        for number, round in enumerate(room.match.rounds if room.match else (), 1)
        for position in positions(round)
        if (last := last_move(position))
    ]
    return [
        {"ply": ply, "round": number, **last}
        for ply, (number, last) in zip(room.standing_plies(), played, strict=True)
    ]


def wish_view(room: Room) -> WishView | None:
    """Without a bonus token's value, or asking would be a way to see it."""
    if not (room.match and (wish := room.open_wish)):
        return None
    round = room.match.round
    undone = _undone((*room.trail[-moves_to_undo(round, wish.seat) :], round), with_bonus=False)
    return {"seat": wish.seat, "declined": wish.declined, "moves": undone}


def takeback_view(room: Room, seated: bool) -> TakebackView | None:
    """The seller saw the bonus token that is now back on top of its pile, so the other player sees it too."""
    if not (room.match and room.takebacks):
        return None
    latest = room.takebacks[-1]
    if latest.standing - latest.undone < room.match.ply - len(room.match.round.moves):  # in an earlier round
        return None
    return {"ply": latest.ply, "moves": _undone(latest.positions, with_bonus=seated)}


def _undone(steps: Sequence[Round], with_bonus: bool) -> list[UndoneMove]:
    moves: list[UndoneMove] = []
    for before, after in pairwise(steps):
        last = last_move(after)
        assert last
        won = with_bonus and last["gain"]["bonus"] is not None
        moves.append(
            {
                **last,
                "turned_up": [*before.deck[: len(before.deck) - len(after.deck)]],
                "bonus": after.traders[last["seat"]].bonus[-1].value if won else None,
            }
        )
    return moves
