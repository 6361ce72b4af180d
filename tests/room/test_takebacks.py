import random
from contextlib import suppress
from functools import reduce

import pytest

from app.base.refusals import Refusal
from app.play.stored_events import decode, encode
from app.room.commands import Abort, AskTakeback, DropTakeback, Play, Resign
from app.room.decide import decide, opening
from app.room.move_views import history_view
from app.room.options import Clock, Options
from app.room.state import Names, apply, restore
from app.room.views import record_view
from app.rules import Camels, Sell, Take, legal_moves, move_json, replay
from tests.room.rooms import ASHA, BEN, START, Given, after, moved, next_round, refused, seen, started
from tests.support.deals import deal

DEAL = deal(
    "cloth cloth cloth gold gold",
    "spice spice spice silver silver",
    "gold leather",
    "diamond silver camel spice",
)
DEAL["bonus"]["3"] = [3, 1, 1, 2, 2, 2, 3]


def table(**options):
    return started(DEAL, takebacks=True, **options)


def undone(room, asker=ASHA):
    return after(room, AskTakeback(asker, room.ply), AskTakeback(BEN if asker == ASHA else ASHA, room.ply))


def test_one_asks_and_only_when_the_other_agrees_is_the_move_undone():
    before = table()
    asked = after(moved(before, Take("gold")), AskTakeback(ASHA, 1), AskTakeback(ASHA, 1))
    assert (asked.ply, asked.turn, seen(asked, 1)["takeback"]["seat"]) == (1, 1, 0)
    agreed = after(asked, AskTakeback(BEN, 1))
    assert (agreed.match, agreed.ply, seen(agreed, 1)["takeback"]) == (before.match, 2, None)


def test_the_reply_goes_back_with_the_move():
    before = table()
    room = undone(moved(before, Take("gold"), Camels()))
    assert (room.match, room.ply) == (before.match, 3)
    assert [move["turned_up"] for move in seen(room, 0)["taken_back"]["moves"]] == [
        ["diamond"],
        ["silver", "camel", "spice"],
    ]


def test_both_players_see_an_undone_bonus_and_nobody_does_by_asking():
    def bonuses(room, field):
        return [seen(room, seat)[field]["moves"][0]["bonus"] for seat in (0, 1, None)]

    asked = after(moved(table(), Sell("cloth", 3)), AskTakeback(ASHA, 1))
    assert bonuses(asked, "takeback") == [None, None, None]
    agreed = after(asked, AskTakeback(BEN, 1))
    assert bonuses(agreed, "taken_back") == bonuses(moved(agreed), "taken_back") == [3, 3, None]
    assert seen(next_round(agreed), 0)["taken_back"] is None


def test_nothing_sent_before_a_takeback_applies_after_it():
    room = undone(moved(table(), Camels(), Take("gold")), BEN)
    assert after(room, Play(ASHA, 0, Camels()), AskTakeback(ASHA, 2), AskTakeback(BEN, 2)) == room
    for late in (Play(BEN, 1, Take("gold")), Play(BEN, 2, Take("gold")), AskTakeback(ASHA, 1)):
        assert refused(room, late) == "stale"
    room = moved(room, Take("gold"))
    assert refused(room, Play(BEN, 1, Take("gold"))) == "stale"
    assert after(room, Play(BEN, 3, Take("gold"))) == room
    assert [move["ply"] for move in history_view(room, 0)] == [0, 3]


def test_a_request_is_withdrawn_or_declined_or_lapses_with_the_next_move():
    asked = after(moved(table()), AskTakeback(ASHA, 1))
    assert seen(after(asked, DropTakeback(ASHA)), 0)["takeback"] is None
    assert seen(moved(asked), 0)["takeback"] is seen(after(asked, Resign(BEN)), 0)["takeback"] is None
    declined = after(asked, DropTakeback(BEN), DropTakeback(BEN), DropTakeback(ASHA))
    assert seen(declined, 0)["takeback"]["declined"]
    assert refused(declined, AskTakeback(ASHA, 1)) == "takeback_declined"
    assert refused(declined, AskTakeback(BEN, 1)) == "nothing_to_take_back"


@pytest.mark.parametrize(
    ("options", "moves", "left"),
    [({"bot": "easy"}, 3, 2), ({"bot": "easy"}, 4, 2), ({"one_device": True}, 4, 3)],
)
def test_with_nobody_to_ask_it_is_at_once(options, moves, left):
    room = after(moved(table(**options), *[None] * moves), AskTakeback(ASHA, moves))
    assert (room.match.ply, room.ply, room.computer_to_move) == (left, moves + 1, False)


def test_none_crosses_a_rounds_end_or_is_given_without_the_option():
    room = next_round(table())
    assert {refused(room, AskTakeback(who, room.ply)) for who in (ASHA, BEN)} == {"nothing_to_take_back"}
    assert refused(after(moved(table()), Resign(BEN)), AskTakeback(ASHA, 1)) == "match_over"
    assert refused(moved(started()), AskTakeback(ASHA, 1)) == "no_takebacks"


def test_it_gives_no_new_right_to_abort_and_takes_none_away():
    assert refused(undone(moved(table(), None, None)), Abort(ASHA)) == "too_late_to_abort"
    assert after(undone(moved(table())), Abort(BEN)).end == "abort"


@pytest.mark.parametrize("seed", range(5))
def test_under_any_mix_of_fresh_and_late_commands_the_stored_room_and_its_record_hold_the_moves_that_stand(
    seed,
):
    chance, dealer, sent, standing = random.Random(seed), Given(), [], []
    options = Options(takebacks=True, clock=Clock(seconds=600, increment=1), head_start=(seed, 0))
    room = restore("room", events := opening("a", "b", options, START, dealer))
    while room.status == "playing" and len(sent) < 400:
        who, move = chance.choice((ASHA, BEN)), chance.choice(legal_moves(room.match.round))
        fresh = [
            Play((room.players[room.turn],), room.ply, move),
            AskTakeback(who, room.ply),
            DropTakeback(who),
        ]
        sent.append(command := chance.choices([*fresh, chance.choice(sent or fresh)], (6, 6, 1, 3))[0])
        before = room
        with suppress(Refusal):
            events += (news := decide(room, command, START + len(sent), dealer))
            room = reduce(apply, news, room)
        if room.ply != before.ply:
            assert command.ply == before.ply == room.ply - 1
            standing = (
                [*standing, move_json(command.move)][: room.match.ply]
                if isinstance(command, Play)
                else standing[: room.match.ply]
            )
    assert len(room.takebacks) > 5
    assert restore("room", [decode(encode(event)) for event in events]) == room
    record = record_view(room if room.end else after(room, Resign(ASHA)), Names(("A", "B")), "2026-12-25")
    assert [move for round in record["rounds"] for move in round["moves"]] == standing
    assert tuple(positions[-1] for positions in replay(record)) == room.match.rounds


def test_an_agreement_never_turns_into_a_request_nor_a_request_into_an_agreement():
    asked = after(moved(table(), None, None), AskTakeback(ASHA, 2, agree=False))
    assert refused(asked, AskTakeback(BEN, 2, agree=False)) == "stale"
    assert refused(after(asked, DropTakeback(ASHA)), AskTakeback(BEN, 2, agree=True)) == "stale"
    assert after(asked, AskTakeback(ASHA, 2, agree=False), *[AskTakeback(BEN, 2, agree=True)] * 2).ply == 3
