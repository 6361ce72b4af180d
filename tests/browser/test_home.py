"""Saved matches, the lobby and names."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.support.client import play_on
from tests.support.waiting import until


def test_saved_matches_are_listed_live_and_can_be_cancelled_or_hidden(site, person):
    asha, ben, room = site.match(first="opponent", seals=1)
    asha.open_room()
    page = person(site, asha).visit()
    states = page.find(".matches .state")
    expect(states).to_have_text(["Their turn", "Waiting"])
    ben.move(room)
    expect(states).to_have_text(["Your turn", "Waiting"])
    expect(page.page).to_have_title("Your turn (1) · Jaipur")
    assert page.find("link[rel=icon]").get_attribute("href").endswith("icon-turn.svg")
    page.press("Cancel this table")
    expect(page.find(".is-waiting")).to_have_count(0)

    view = play_on([asha, ben], room)
    won = view["winner"] == 0
    page.sees(f"Won {int(won)}, lost {int(not won)}", ".friends")
    page.sees(" : ".join(str(player["seals"]) for player in view["players"]), ".is-won, .is-lost")
    expect(page.page).to_have_title("Jaipur")
    ben.act(room, "rematch")
    expect(states).to_have_text(["Rematch?"])
    page.press("Decline the rematch: Ben")
    expect(states).to_have_text(["Won" if won else "Lost"])
    asha.act(room, "rematch")
    expect(states).to_have_text(["Rematch offered"])
    page.press("Withdraw the rematch: Ben", "Hide this match: Ben")
    expect(states).to_have_count(0)


def test_saved_matches_show_with_the_first_answer_though_a_later_one_is_on_its_way(site, person):
    asha, _, _ = site.match()
    page, held = person(site, asha), []
    page.page.route("**/api/me/rooms?*", lambda route: held.append(route))
    page.visit()
    until(lambda: page.page.title() and len(held) > 1)  # routes are handled only during a call to the page
    held[0].continue_()
    page.sees("Ben", ".matches")


def test_a_name_is_suggested_can_be_changed_and_stays_text(site, person):
    page = person(site).visit()
    suggested = page.page.get_by_label("Your name").input_value()
    page.press("Play a friend")
    room, ben = page.room, site.player("Ben")
    assert ben.act(room, "join")["players"][0]["name"] == suggested
    other = person(site, ben).sit(room)

    name = "<b>O'Hara</b> 🐪 $& {name}"
    field = page.visit().page.get_by_label("Your name")
    field.fill("x" * 41)
    field.press("Enter")
    page.sees("A name has 1 to 40 characters", "[role=alert]")
    field.fill(name)
    field.press("Enter")
    expect(other.find(".far .name")).to_have_text(name)
    page.forgive_the_network()


def test_open_tables_come_and_go_live_and_play_anyone_pairs_two_people(own_site, person):
    first, second = person(own_site).visit(), person(own_site).visit()
    kamala = own_site.player("Kamala")
    table = kamala.open_room(public=True, seals=1, move_seconds=86_400)
    first.sees("One seal wins · 1 day a move", ".tables")
    first.press("Join")
    assert first.room == table
    second.sees("Nobody is waiting", ".tables")

    second.press("Play anyone")
    second.sees("Your table is open to anyone")
    first.visit().press("Play anyone")
    assert first.at_table().room == second.at_table().room
    assert first.api.view(first.room)["options"]["clock"] == {"seconds": 600, "increment": 15}


def test_the_nearest_table_is_offered_and_a_host_is_called_back_from_the_computer(own_site, person):
    own_site.player("Far").open_room(public=True, seals=1, move_seconds=86_400)
    own_site.player("Kamala").open_room(public=True, clock={"seconds": 180, "increment": 5})
    page = person(own_site).visit()
    page.sees("Nobody else has this site open", ".tables")
    page.press("Play anyone")
    page.sees("Kamala is waiting for an opponent, on other terms", "dialog")
    expect(page.find("dialog li b")).to_have_text(["3 minutes each for a round, plus 5 seconds a move"])
    assert violations(page.page) == []
    page.press("Open my own")
    page.sees("Kamala is waiting too")
    table = page.room
    page.press("Play the computer meanwhile")
    page.at_table()
    (ben := own_site.player("Ben")).act(table, "join")
    page.sees("Ben has joined your table", "dialog")
    page.tap(page.find("dialog a.primary"))
    page.sees("Ben", ".far")
    ben.act(table, "abort")

    page.visit().press("Play anyone", "Open my own", "Move to that table")
    page.sees("Kamala", ".far")
    assert [each["players"][0]["name"] for each in ben.read("/api/rooms")["rooms"]] == ["Far"]


def test_the_options_reach_the_room_and_the_host_gets_a_link_to_hand_on(site, person):
    page = person(site, permissions=["clipboard-read", "clipboard-write"]).visit()
    page.page.get_by_text("Options").click()
    for label, choice in [
        ("Length", "One seal wins"),
        ("Clock", "Custom, for a move"),
        ("Time for a move", "3 days"),
        ("Head start", "₹10 for my opponent"),
        ("Who starts", "My opponent"),
        ("The deck ends a round", "With its last card"),
    ]:
        page.page.get_by_label(label).select_option(label=choice)
    page.page.get_by_label("List among the open tables").check()
    page.page.get_by_label("Allow takebacks").check()
    page.press("Play a friend", "Copy link")
    page.sees("Copied")
    assert page.page.evaluate("navigator.clipboard.readText()") == f"{site.url}/r/{page.room}"
    page.sees("works only on this computer")
    page.page.wait_for_function("() => document.querySelector('.qr img')?.naturalWidth")
    options = {"seals": 1, "move_seconds": 259_200, "first": "opponent", "deck_end": "empty", "public": True}
    options |= {"no_show": "abort", "takebacks": True, "head_start": [0, 10]}
    assert page.api.view(page.room)["options"] == {**options, "bot": None, "clock": None, "one_device": False}
    page.sees("Your opponent starts each round with 10 rupees", ".terms")
    person(site).visit(f"/r/{page.room}").sees("You start each round with 10 rupees", ".terms")

    room, ben = page.room, site.player("Ben")
    page.visit("/rules")
    ben.act(room, "join")
    ben.move(room, {"kind": "camels"})
    page.sit(room).sees("Since you left: Ben has joined your table. Ben took ")
    page.sees("71h", ".clock")
