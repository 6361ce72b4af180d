from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.support.authenticator import Authenticator
from tests.support.client import ok, refusal
from tests.support.identity import carried, choose_handle, finished_match, link, me, redeem, tables_naming


@pytest.mark.parametrize("bring", [True, False])
def test_forgetting_on_a_phone_that_continued_as_the_laptops_player_ends_both(server, bring):
    (laptop, ben, live), phone = server.match(), server.player("Swift Fox")
    practice = phone.open_room(bot="easy", first="me")
    ok(redeem(phone, link(laptop), bring))
    ok(phone.delete("/api/me"))
    assert [each.get("/api/me").status_code for each in (laptop, phone)] == [401, 401]
    for view in map(ben.view, (live, practice)):
        assert (view["end"], view["players"][0]["name"]) == ("resignation", "")


def test_forgetting_signs_out_every_browser_down_a_chain_of_links(server):
    a = server.player()
    c = carried(server, link(b := carried(server, link(a))))
    ok(a.delete("/api/me"))
    assert [each.get("/api/me").status_code for each in (a, b, c)] == [401] * 3


@pytest.mark.parametrize("way", ["none", "device link", "device", "recovery", "passkey"])
def test_a_player_kept_apart_is_forgotten_too_only_if_nothing_else_reaches_them(server, way):
    (browser, ben, room), visitor = server.match(), server.player("Visitor")
    ways = {
        "none": lambda: None,
        "device link": lambda: link(browser),
        "device": lambda: carried(server, link(browser)),
        "recovery": lambda: link(browser, "recovery"),
        "passkey": lambda: Authenticator().add_to(browser),
    }
    ways[way]()
    spared = way in ("device", "recovery", "passkey")
    assert me(browser)["elsewhere"] == spared
    ok(redeem(browser, link(visitor), bring=False))
    assert me(browser)["apart"][0]["elsewhere"] == spared
    ok(browser.delete("/api/me"))
    assert browser.get("/api/me").status_code == 401
    view = ben.view(room)
    assert (view["status"], view["players"][0]["name"]) == (
        ("playing", "Asha") if spared else ("finished", "")
    )


@pytest.mark.parametrize("way_in", ["join", "open", "anyone", "rematch"])
def test_of_forgetting_and_taking_a_seat_at_once_one_wins(server, way_in):
    for _ in range(10):
        leaver, ben = server.player("Lena"), server.player("Ben")
        who, over = me(leaver)["id"], finished_match(ben, leaver)
        ben.act(over, "rematch")
        path, body = {
            "join": (f"/api/rooms/{ben.open_room()}/join", None),
            "open": ("/api/rooms", {"bot": "easy", "first": "me"}),
            "anyone": ("/api/rooms/play-anyone", {"move_seconds": 7654}),
            "rematch": (f"/api/rooms/{over}/rematch", None),
        }[way_in]
        with ThreadPoolExecutor(2) as pool:
            forgetting, sitting = pool.submit(leaver.delete, "/api/me"), pool.submit(leaver.post, path, body)
        assert forgetting.result().status_code == 204
        assert sitting.result().is_success or refusal(sitting.result())[1] in (
            "unauthorized",
            "opponent_gone",
        )
        live = "SELECT id FROM rooms WHERE :id IN (host, guest) AND status IN ('waiting', 'playing')"
        assert server.sql(live, id=who) == []


def test_export_and_forgetting_cover_all_that_is_stored_about_a_player(server):
    lena, handle, passkey = server.player("Lena"), f"h{uuid4().hex[:9]}", Authenticator()
    friend, pest, bore = others = [server.player(name) for name in ("Friend", "Pest", "Bore")]
    for other in others:
        lena.act(finished_match(lena, other), "chat", {"text": "hello"})
    who = me(lena)["id"]
    ok(choose_handle(lena, handle))
    passkey.add_to(lena)
    link(lena, "recovery")
    ok(lena.send("PUT", f"/api/me/blocks/{me(pest)['id']}"))
    ok(lena.delete(f"/api/me/friends/{me(bore)['id']}"))
    ok(bore.send("PUT", f"/api/me/blocks/{who}"))
    rooms = [lena.open_room(against=me(friend)["id"]), friend.open_room(against=who)]

    export = lena.read("/api/me/export")
    assert (export["handle"], export["waiting"]) == (handle, rooms)
    assert [len(export[part]) for part in ("devices", "links", "passkeys", "matches")] == [1, 1, 1, 3]
    people = [[each["name"] for each in export[part]] for part in ("friends", "removed", "blocked")]
    assert people == [["Friend"], ["Bore"], ["Pest"]]

    ok(lena.delete("/api/me"))
    assert tables_naming(server, who) == {"players", "rooms", "events", "rivalries", "results"}
    assert tables_naming(server, handle) == set()
    assert [friend.view(room)["end"] for room in rooms] == ["abort", "abort"]
    assert friend.read("/api/me/friends")["friends"] == friend.read("/api/me/challenges")["rooms"] == []
    assert refusal(passkey.sign_in(server.visitor())) == (404, "passkey_unknown")
