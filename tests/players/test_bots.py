"""Players who are programs."""

from tests.support.client import ok, refusal
from tests.support.identity import link, me, preview, with_handle
from tests.support.tournaments import Cup


def bot_at(server):
    bot = with_handle(server, "Robo")
    assert ok(bot.post("/api/me/bot"))["is_bot"]
    return bot


def test_a_bot_hears_of_a_challenge_accepts_it_and_is_marked_everywhere(server):
    assert refusal(server.player().post("/api/me/bot")) == (403, "no_handle")
    bot, asha = bot_at(server), server.player()
    with bot.socket() as socket:
        socket.next("tables")
        room = asha.open_room(against=f"@{bot.handle}")
        socket.next("matches")
    assert [each["id"] for each in bot.read("/api/me/challenges")["rooms"]] == [room]
    marks = [
        asha.view(room)["challenge"],
        bot.act(room, "join")["players"][1],
        asha.act(room, "resign")["players"][1],
    ]
    marks += [asha.rooms()[0]["players"][1], asha.read("/api/me/friends")["friends"][0]]
    marks += [asha.read(f"/api/profiles/{bot.handle}"), asha.read("/api/me/tallies")["tallies"][0]]
    marks += [
        asha.read(f"/api/me/rivals/{me(bot)['id']}"),
        Cup(server, [bot], bots=True).read()["standings"][0],
    ]
    assert [each["is_bot"] for each in marks] == [True] * 9
    assert (asha.view(room)["players"][0]["is_bot"], "[bot] Robo" in asha.get(f"/r/{room}").text) == (
        False,
        True,
    )


def test_it_is_for_good(server):
    bot, person = bot_at(server), server.player()
    assert ok(bot.delete("/api/me/handle"))["is_bot"]
    bot.open_room()
    assert ok(preview(bot, link(person)))["own"]["obstacle"] == "one_is_a_bot"


def test_play_anyone_never_seats_a_bot(server):
    bot, asha, terms = with_handle(server), server.player(), {"move_seconds": 9876}
    earlier = ok(bot.post("/api/rooms/play-anyone", terms))["id"]
    ok(bot.post("/api/me/bot"))
    table = ok(asha.post("/api/rooms/play-anyone", terms))["id"]
    assert table != earlier
    for player, path, body in [
        (bot, "/api/rooms/play-anyone", terms),
        (bot, "/api/rooms", {"public": True}),
        (bot, f"/api/rooms/{table}/join", None),
        (asha, f"/api/rooms/{earlier}/join", None),
    ]:
        assert refusal(player.post(path, body)) == (403, "no_bots")


def test_a_tournament_without_bots_pairs_none_not_even_one_that_declares_itself_later(server):
    late = with_handle(server)
    cup = Cup(server, [late, "Asha", "Ben"], "swiss", rounds=1)
    assert refusal(bot_at(server).post(f"{cup.path}/join")) == (403, "no_bots")
    ok(late.post("/api/me/bot"))
    assert [sorted(each["entrants"]) for each in cup.do("start")["pairings"]] == [[2, 3]]
