import csv
import io

import pytest

from app.base import limits
from app.tournaments.pairing import next_round
from app.tournaments.queries import reading, rounds
from tests.support.client import ok, play_on, refusal
from tests.support.identity import link, me, preview, redeem, tables_naming, with_handle
from tests.support.server import connected
from tests.support.tournaments import Cup
from tests.support.waiting import until

FOUR = ("Asha", "Ben", "Chen", "Dara")


def test_a_round_robin_of_guests_runs_by_itself_to_its_standings(server):
    cup = Cup(server, FOUR[:3], options={"seals": 1})
    assert (cup.read()["status"], cup.read()["you"]["entrant"]) == ("open", None)
    assert refusal(cup.players[1].post(f"{cup.path}/start")) == (403, "not_organiser")
    with server.visitor().socket(path=f"{cup.path}/ws") as socket:
        started = cup.do("start")
        assert cup.do("start") == started
        assert socket.next("tournament", lambda frame: frame["version"] == started["version"])
    table, bye = started["pairings"]
    assert (bye["room"], bye["outcome"], bye["winner"]) == (None, "bye", None)
    players = [cup.players[number] for number in table["entrants"]]
    view = players[0].view(players[0].read(cup.path)["you"]["room"])
    assert (view["id"], view["you"], view["round"]["turn"]) == (table["room"], 0, 0)
    assert (view["options"]["tournament"], view["options"]["move_seconds"]) == (cup.id, 3 * 86_400)
    assert refusal(players[1].post(f"/api/rooms/{table['room']}/abort")) == (409, "no_abort")

    end = play_on(players, table["room"])
    first, second = end["results"][0]["scores"]
    rows = {row["entrant"]: row for row in cup.read()["standings"]}
    assert [rows[number]["margin"] for number in table["entrants"]] == [first - second, second - first]
    assert rows[table["entrants"][end["winner"]]]["points"] == 1
    cup.play_round(2)
    cup.play_round(3)
    assert sum(row["points"] for row in cup.over()["standings"]) == 3
    assert [each["round"] for each in server.visitor().read(f"{cup.path}?round=0")["pairings"]] == [3, 3]
    assert refusal(server.player().post(f"{cup.path}/join")) == (409, "tournament_over")
    for player in players:
        rematch = player.act(table["room"], "rematch")["rematch"]
    assert players[0].view(rematch)["options"]["tournament"] is None


def test_an_evening_goes_wrong_in_every_way_and_still_ends(server):
    cup = Cup(server, [*FOUR, "Eli", "Fay"], "swiss", rounds=3, by_hand=True)
    withdrawn, removed, stuck = cup.do("start")["pairings"]
    late, leaver, pest = (
        cup.enter(server.player("Late")),
        *(each["entrants"][0] for each in (withdrawn, removed)),
    )
    assert refusal(cup.organiser.post(f"{cup.path}/rounds", {"round": 2})) == (409, "round_in_play")

    ok(cup.players[leaver].post(f"{cup.path}/withdraw"))
    assert refusal(late.delete(f"{cup.path}/entrants/{pest}")) == (403, "not_organiser")
    ok(cup.organiser.delete(f"{cup.path}/entrants/{pest}"))
    assert refusal(cup.players[pest].post(f"{cup.path}/join")) == (403, "entry_refused")
    decision = {"room": stuck["room"], "winner": pest}
    assert refusal(cup.organiser.post(f"{cup.path}/decisions", decision)) == (404, "player_not_found")
    waiting = cup.do("decisions", decision | {"winner": stuck["entrants"][1]})
    assert [(each["outcome"], each["winner"]) for each in waiting["pairings"]] == [
        (outcome, each["entrants"][1])
        for outcome, each in (("played", withdrawn), ("decided", removed), ("decided", stuck))
    ]
    assert [late.view(each["room"])["called_off"] for each in (removed, stuck)] == ["organiser"] * 2
    assert refusal(cup.organiser.post(f"{cup.path}/decisions", decision | {"winner": None})) == (
        409,
        "match_over",
    )

    server.next_beat()
    assert (cup.read()["round"], cup.read()["next_round_at"] is not None) == (1, True)
    second = cup.do("rounds", {"round": 2})
    assert cup.do("rounds", {"round": 2}) == second
    paired = {number for each in second["pairings"] if each["round"] == 2 for number in each["entrants"]}
    assert paired == cup.players.keys() - {leaver, pest}

    gone = [cup.organiser, cup.players[stuck["entrants"][1]]]
    ids, cup.organiser = [me(each)["id"] for each in gone], cup.enter(cup.players[leaver])
    for each in gone:
        ok(each.delete("/api/me"))
    assert all({"tournaments", "entrants"}.isdisjoint(tables_naming(server, id)) for id in ids)
    cup.play_round(2)
    cup.play_round(3)
    over = cup.over()
    assert (over["organiser"], over["round"], len(over["standings"])) == (None, 3, 7)
    assert [row["points"] > 0 for row in over["standings"] if row["name"] == ""] == [True]
    assert any(leaver in each["entrants"] for each in over["pairings"] if each["round"] == 3)


def test_time_alone_ends_a_tournament_that_everyone_has_left(own_server):
    cup, unstarted = Cup(own_server, FOUR, by_hand=True), Cup(own_server, FOUR[:1])
    damaged, unplayed = cup.do("start")["pairings"]
    own_server.sql("DELETE FROM events WHERE room_id = :id AND seq = 2", id=damaged["room"])
    own_server.restart()
    for _ in range(6):
        if cup.read()["status"] != "finished":
            before = cup.read()["version"]
            own_server.pass_time(31 * 86_400)
            until(lambda before=before: cup.read()["version"] > before)
            own_server.next_beat()
    over = cup.over()
    assert [each["outcome"] for each in over["pairings"][:2]] == ["void", "played"]
    assert {row["entrant"]: row["state"] for row in over["standings"]}[unplayed["entrants"][0]] == "absent"
    own_server.skip_time(31 * 86_400)
    own_server.restart()
    until(lambda: own_server.visitor().get(unstarted.path).status_code == 404)
    assert cup.read()["status"] == "finished"


def test_an_organiser_gives_the_point_of_a_rated_match_but_cannot_end_it(server):
    cup = Cup(server, [with_handle(server) for _ in range(2)], options={"rated": True, "no_show": "abort"})
    assert refusal(server.player().post(f"{cup.path}/join")) == (403, "handle_needed")
    assert refusal(cup.players[1].delete("/api/me/handle")) == (409, "rating_at_stake")
    (table,) = cup.do("start")["pairings"]
    over = cup.do("finish")
    assert (over["status"], over["pairings"][0]["outcome"], cup.points()[0][1]) == ("finished", "void", 0)
    view = cup.players[1].view(table["room"])
    assert (view["status"], view["options"]["no_show"], view["options"]["clock"]["seconds"]) == (
        "playing",
        "forfeit",
        600,
    )


def test_entries_follow_a_player_and_an_entrant_can_start_what_its_organiser_left(server):
    cup, laptop = Cup(server, FOUR[:1]), server.player()
    assert refusal(cup.organiser.post(f"{cup.path}/start")) == (409, "too_few_entrants")
    twice = cup.enter(server.player())
    assert ok(preview(twice, link(cup.players[1])))["own"]["obstacle"] == "same_tournament"
    ok(redeem(twice, link(laptop), bring=True))
    ok(laptop.send("PATCH", "/api/me", {"name": "Ben"}))
    assert cup.points() == [("Asha", 0), ("Ben", 0)]
    listed = laptop.read("/api/me/tournaments")["tournaments"]
    assert [each["id"] for each in listed] == [cup.id]
    assert laptop.read("/api/me/export")["tournaments"] == listed
    ok(cup.organiser.delete("/api/me"))
    assert refusal(server.player().post(f"{cup.path}/start")) == (403, "not_organiser")
    assert ok(laptop.post(f"{cup.path}/start"))["you"]["room"]


def test_a_number_is_never_reused_and_a_double_entry_that_was_removed_can_be_brought_along(server):
    cup = Cup(server, FOUR[:3])
    ok(cup.players[3].post(f"{cup.path}/withdraw"))
    twice = cup.enter(server.player())
    assert refusal(cup.organiser.delete(f"{cup.path}/entrants/3")) == (404, "player_not_found")
    ok(cup.organiser.delete(f"{cup.path}/entrants/4"))
    ok(redeem(twice, link(cup.players[1]), bring=True))
    assert (twice.read(cup.path)["you"]["entrant"], cup.points()) == (1, [("Asha", 0), ("Ben", 0)])


def test_a_round_is_not_stored_if_the_tournament_changed_while_it_was_being_paired(server):
    cup = Cup(server, FOUR)
    with connected(server.database_url) as connection:
        before = reading.load(connection, cup.id)
    ok(cup.players[1].post(f"{cup.path}/withdraw"))
    with connected(server.database_url) as connection:
        assert not rounds.begin(connection, before, next_round(before), [], now=0)
    assert (cup.read()["round"], cup.read()["pairings"]) == (0, [])


def test_both_players_have_time_to_come_to_the_table(server):
    cup = Cup(server, FOUR[:2], options={"move_seconds": 60})
    (table,) = cup.do("start")["pairings"]
    starter = cup.players[table["entrants"][0]]
    before = starter.view(table["room"])["deadline"]
    assert starter.move(table["room"])["deadline"] >= before  # which has the grace too


@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
def test_a_full_tournament_is_paired_whole_and_takes_no_more(server):
    cup = Cup(server, [f"Player {number}" for number in range(limits.ENTRANTS)], "swiss", rounds=2)
    assert refusal(server.player().post(f"{cup.path}/join")) == (409, "tournament_full")
    assert len({each["room"] for each in cup.do("start")["pairings"]}) == limits.ENTRANTS // 2


@pytest.mark.parametrize("separator", [",", ";"])
def test_the_standings_open_in_a_spreadsheet_with_accents_and_without_formulas(server, separator):
    names = ["Zoë Łęcka", "=1+1", 'a;@SUM(1),"-2"', "＋x", "Anne-Marie"]
    file = server.visitor().get(f"{Cup(server, names).path}/standings.csv", params={"separator": separator})
    assert file.content.startswith(b"\xef\xbb\xbf")
    text = file.content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert [row["name"] for row in rows] == [names[0], "'=1+1", """a;'@SUM(1),'"-2\"""", "'＋x", names[4]]
    assert [(row["rank"], row["points"]) for row in rows[:2]] == [("1", "0"), ("2", "0")]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"format": "swiss"}, "needs a number of rounds"),
        ({"format": "swiss", "rounds": 31}, "rounds"),
        ({"options": {"bot": "easy"}}, "cannot have the option bot"),
        ({"options": {"head_start": [5, 0]}}, "cannot have the option head_start"),
        ({"options": {"rated": True, "takebacks": True}}, "rated cannot go with takebacks"),
        ({"options": {"move_seconds": 15 * 86_400}}, "at most 14 days"),
        ({"name": " "}, "A name has"),
    ],
)
def test_a_tournament_that_makes_no_sense_is_refused_with_the_cause(server, wrong, cause):
    answer = server.player().post("/api/tournaments", {"name": "Cup", "format": "round_robin"} | wrong)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)
