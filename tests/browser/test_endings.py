"""The table with someone across it, and how a round and a match end on it."""

import re

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.scenes import CAMELS, busy_table, dealt, seated, stop_time
from tests.support.client import play_on
from tests.support.identity import finished_match


def test_the_tracker_turns_up_only_the_cards_that_were_seen_to_be_taken(site, person):
    asha, _, room = busy_table(site, ("Asha", "Złoty Lis"))
    page = person(site, asha).sit(room)
    expect(page.find(".far > .portrait")).to_have_attribute("src", re.compile("fox.svg$"))

    def across():
        return page.find(".far .fan .card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    assert across() == ["back"] * 3
    page.press("Moves and cards", "Cards", "Show the card tracker")
    assert across() == ["back", "diamond", "gold"]


def test_a_rounds_last_move_is_played_on_the_table_before_the_score(site, person):
    asha, ben, room = dealt(site, "cloth cloth cloth gold spice")
    players = (asha, ben)
    before = play_on(players, room, lambda view: view["round"]["deck"] == 0 or view["results"])
    assert not before["results"]
    mover = players[before["round"]["turn"]]
    page = seated(person, site, players[1 - before["round"]["turn"]], f"/r/{room}").at_table()
    stop_time(page)
    hand = page.cards("hand")
    move = next(move for move in mover.legal_moves(room) if move == CAMELS or move["kind"] == "take")
    (result,) = mover.move(room, move)["results"]
    page.sees("Round 1 is over", ".turn")
    assert (page.cards("market"), page.cards("hand")) == ([*filter(None, result["market"])], hand)
    assert page.find("dialog, button.place, .far .open").count() == 0
    page.sees("took", ".last")
    page.page.clock.resume()
    page.press("Next round")
    page.sees("Round 2", ".market")


def test_a_matchs_end_has_the_winner_then_the_running_score_then_the_sheet(site, person):
    asha, ben = site.player("Asha"), site.player("Ben")
    for _ in range(2):
        finished_match(asha, ben)
    ben.act(room := asha.open_room(seals=1), "join")
    page = person(site, ben).sit(room)
    winner = play_on((asha, ben), room)["winner"]
    (tally,) = ben.read("/api/me/tallies")["tallies"]
    assert tally["won"] + tally["lost"] == 3
    page.sees(f"All your matches together: {tally['won']} : {tally['lost']}", ".running")
    page.sees(("Asha", "Ben")[winner], ".trader.winner")
    tops = [
        page.find(f"dialog {part}").bounding_box()["y"] for part in ("h2", ".standoff", ".running", ".score")
    ]
    assert (tops, violations(page.page)) == (sorted(tops), [])
