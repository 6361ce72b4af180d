"""What one viewer may see. Each field is listed here on purpose: nothing is copied whole and then blanked."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate

from app.room.options import Options
from app.room.shapes import (
    BonusView,
    ChallengeView,
    Gain,
    LastMove,
    OptionsView,
    PlayedMove,
    PlayerView,
    ResultView,
    RoundView,
    SeatView,
    View,
)
from app.room.state import NamedRoom, Names, Players, Room
from app.rules import (
    GOODS,
    Camels,
    Exchange,
    Good,
    MoveJson,
    Record,
    Round,
    Seat,
    Sell,
    Trader,
    legal_moves,
    move_json,
    other,
    play,
    score,
    start_round,
    write_record,
)
from app.rules.cards import RANK, TOKENS
from app.rules.record import Outcome
from app.rules.round import Market


def room_view(room: Room, names: Names, you: Seat | None, downtime: int = 0) -> View:
    """`you` is None for a spectator. `downtime` turns the room's deadline into the time of day."""
    view = from_seat(public_view(room, names, downtime), room, you)
    view["results"] = results_view(room)
    return view


def view_for(state: NamedRoom, viewer: Players, downtime: int) -> View:
    """The view of whoever holds these players."""
    room, names = state
    view = room_view(room, names, room.seat_of(viewer), downtime)
    view["challenge"] = challenge_view(names, room.invited in viewer, room.declined)
    return view


def public_view(room: Room, names: Names, downtime: int) -> View:
    """What anyone may see, but for `results`: they seldom change, so a caller may have them already."""
    match, status = room.match, room.status
    seals = match.seals if match else (0, 0)
    return {
        "id": room.id,
        "version": room.version,
        "status": status,
        "you": None,
        "ply": match.ply if match else 0,
        "winner": room.winner,
        "end": room.end,
        "deadline": None if room.due is None else room.due + downtime,
        "options": options_view(room.options),
        "players": players_view(names, seals),
        "round": match and round_view(match.round, len(match.earlier) + 1, None, status == "finished"),
        "results": [],
        "rematch_asked": list(room.rematch_asked),
        "rematch": room.rematch,
        "challenge": challenge_view(names, False, room.declined),
    }


def from_seat(public: View, room: Room, you: Seat | None) -> View:
    """The public view, and the cards and tokens of one's own seat."""
    view = public.copy()
    view["you"] = you
    if you is not None and room.match and public["round"]:
        round = view["round"] = public["round"].copy()
        seats = round["seats"] = round["seats"].copy()
        trader, own = room.match.round.traders[you], seats[you].copy()
        own["hand"], own["bonus"], seats[you] = [*trader.hand], _bonus_view(trader, True), own
    return view


def results_view(room: Room) -> list[ResultView]:
    return [result_view(round) for round in room.match.rounds if round.end] if room.match else []


def players_view(names: Names, seals: Sequence[int]) -> list[PlayerView]:
    return [
        {"name": name, "handle": names.handles[seat], "seals": seals[seat]}
        for seat, name in enumerate(names.seated)
    ]


def challenge_view(names: Names, for_you: bool, declined: bool) -> ChallengeView | None:
    return (
        None if names.invited is None else {"name": names.invited, "for_you": for_you, "declined": declined}
    )


def options_view(options: Options) -> OptionsView:
    return {
        "public": options.public,
        "first": options.first,
        "seals": options.seals,
        "deck_end": options.deck_end,
        "move_seconds": options.move_seconds,
        "bot": options.bot,
    }


def round_view(round: Round, number: int, you: Seat | None, over: bool = False) -> RoundView:
    """Once the round is `over`, both hands and all bonus values are face up."""
    three, four, five = round.bonus
    tokens, discards = _stacks(round.discards)
    one, two = round.traders
    return {
        "number": number,
        "first": round.deal.first,
        "turn": round.turn,
        "deck": len(round.deck),
        "market": [*filter(None, round.market)],
        "vacant": [slot for slot, card in enumerate(round.market) if not card] if round.end else [],
        "tokens": tokens,
        "bonus": {"3": len(three), "4": len(four), "5": len(five)},
        "discards": discards,
        "exchanges": round.exchanges,
        "last": _last_move(round),
        "seats": [_seat_view(one, over or you == 0), _seat_view(two, over or you == 1)],
    }


@lru_cache(maxsize=2048)
def _stacks(sales: tuple[int, ...]) -> tuple[dict[Good, list[int]], dict[Good, int]]:
    """The tokens left and the discards, which most moves leave alone. Views share them, so change neither."""
    sold = dict(zip(GOODS, sales, strict=True))
    return {good: [*TOKENS[good][sold[good] :]] for good in GOODS}, {g: sold[g] for g in GOODS if sold[g]}


def result_view(round: Round) -> ResultView:
    assert round.end, "an unfinished round's score is secret"
    result = score(round)
    return {
        "scores": list(result.rupees),
        "winner": result.winner,
        "end": round.end,
        "tie_break": result.tie_break,
        "camel_token": result.camel_token,
        "last": _last_move(round),
        "seats": [_seat_view(trader, True) for trader in round.traders],
    }


def _seat_view(trader: Trader, face_up: bool) -> SeatView:
    hand, herd, known, goods, _ = trader
    return {
        "hand": [*hand] if face_up else None,
        "hand_size": len(hand),
        "known": [*known],
        "herd": herd,
        "goods": [*goods],
        "bonus": _bonus_view(trader, face_up),
    }


def _bonus_view(trader: Trader, face_up: bool) -> list[BonusView]:
    return [{"cards": cards, "value": value if face_up else None} for cards, value in trader.bonus]


def _last_move(round: Round) -> LastMove | None:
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


def history_view(room: Room) -> list[PlayedMove]:
    played = [
        (number, last)
        for number, round in enumerate(room.match.rounds if room.match else (), 1)
        for position in accumulate(round.moves, play, initial=start_round(round.deal, round.deck_end))
        if (last := _last_move(position))
    ]
    return [{"ply": ply, "round": number, **last} for ply, (number, last) in enumerate(played)]


def open_rounds(room: Room) -> tuple[Round, ...]:
    """The rounds whose shuffles anyone may see: those that are over, or were cut short."""
    if not room.match:
        return ()
    return room.match.rounds if room.status == "finished" else room.match.earlier


def record_view(room: Room, names: Names) -> Record:
    options, stopped = room.options, room.stopped
    outcome: Outcome | None = {"end": stopped.end, "winner": stopped.winner} if stopped else None
    return write_record([*names.seated, ""][:2], open_rounds(room), options.seals, options.deck_end, outcome)


def legal_moves_view(room: Room, you: Seat | None) -> list[MoveJson]:
    """They would give a hand away, so only the seat in turn gets any."""
    if not room.match or room.turn is None or room.turn != you:
        return []
    return [move_json(move) for move in legal_moves(room.match.round)]


def market_before_last_move(round: Round) -> Market:
    """Public, as every market was. From it the page marks the cards that the last move brought."""
    return reduce(play, round.moves[:-1], start_round(round.deal, round.deck_end)).market
