"""Two rooms that differ only in what a viewer cannot see must give that viewer the same answers."""

import re

import pytest

from app.rules.cards import without
from tests.support.client import ok, play_on
from tests.support.deals import deal
from tests.support.identity import device_of, with_handle
from tests.support.options import BETWEEN_TWO, ON_ONE_DEVICE
from tests.support.tournaments import Cup

MOVES = [
    {"kind": "sell", "good": "cloth", "count": 3},
    {"kind": "sell", "good": "spice", "count": 3},
    {"kind": "take", "good": "gold"},
    {"kind": "take", "good": "silver"},
]
LOST_BY_SEAT_0 = 0
PROBES = [{"kind": "sell", "good": good, "count": 2} for good in ("diamond", "leather", "camel")]


def twin_deals(viewer):
    """Each seat keeps two cards that the moves never show, and wins a bonus token."""
    kept = [
        "gold silver" if seat == viewer else hidden
        for seat in (0, 1)
        for hidden in ("diamond diamond", "leather leather")
    ]
    for twin in (0, 1):
        dealt = deal(
            f"cloth cloth cloth {kept[twin]}",
            f"spice spice spice {kept[2 + twin]}",
            "gold silver",
            "camel camel",
            seed=twin,
        )
        pile = [[1, 1, 2, 2, 2, 3, 3], [3, 3, 2, 2, 2, 1, 1]][twin]
        if viewer is not None:
            pile.insert(viewer, pile.pop(2))
        yield {
            **dealt,
            "bonus": {
                "3": pile,
                "4": [4, 4, 5, 5, 6, 6][:: 1 - 2 * twin],
                "5": [8, 8, 9, 10, 10][:: 1 - 2 * twin],
            },
        }


def shared(server, options):
    asha = server.player()
    return asha, asha, asha.open_room(first="me", **options)


def twin_room(server, dealt, round, options):
    """Any round before the twins' is the same in both, and is lost by seat 0, who so starts the next."""
    server.fix_deal(dealt if round == 1 else deal(seed=LOST_BY_SEAT_0))
    *players, room = server.match(**options) if "one_device" not in options else shared(server, options)
    server.fix_deal(dealt)
    view = play_on(players, room, until=lambda view: view["round"]["number"] == round)
    assert (view["round"]["turn"], len(view["results"])) == (0, round - 1)
    return players, room, view["ply"]


def everything_seen(server, dealt, viewer, round, options):
    players, room, first = twin_room(server, dealt, round, options)
    me = server.player("Eve") if viewer is None else players[viewer]
    routes = ok(me.get("/openapi.json"))["paths"]
    # Every GET that the API has, so that a new route is covered without anyone remembering to.
    paths = [
        re.sub(r"{\w+}", "1", path.replace("{id}", room))
        for path, methods in routes.items()
        if "get" in methods
    ]
    paths = [path for path in paths if path != "/api/rooms"] + [
        f"/r/{room}",
        f"/replay/{room}",
    ]
    seen = []
    with me.socket(room) as socket:
        for ply, move in enumerate(MOVES, first):
            socket.view(lambda view, ply=ply: view["ply"] == ply)
            players[(ply - first) % 2].move(room, move)
            if options is BETWEEN_TWO:  # only asking, which must show nothing
                socket.view(lambda view, ply=ply: view["ply"] == ply + 1)
                players[(ply - first) % 2].act(room, "takeback", {"ply": ply + 1})
            seen += [(path, (answer := me.get(path)).status_code, answer.text) for path in paths]
            for probe in PROBES:
                seen.append(me.post(f"/api/rooms/{room}/moves", {"ply": ply + 1, "move": probe}).text)
        record = me.read(f"/api/rooms/{room}/record")
        assert len(record["rounds"]) == round - 1
        seen.append(me.post("/api/replays", record).text)
        for probe in PROBES:
            socket.send(type="move", ply=first + len(MOVES), move=probe)
        seen.append(sorted(map(str, socket.drain())))
    ids = (room, me.read("/api/me")["id"], device_of(me))
    players[0].act(room, "resign")
    # Each differs by chance. The salt of the round in play is not among them, so it would show as a difference.
    *over, current = me.read(f"/api/rooms/{room}/record")["rounds"]
    ids += (current["commitment"], *(each[name] for each in over for name in ("commitment", "salt")))
    return re.sub(r"\b1\d{12}\b|\b3[56]\d{5}\b", "TIME", re.sub("|".join(ids), "ID", str(seen)))


@pytest.mark.parametrize("round", [1, 2])
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_every_answer_frame_list_and_error_is_the_same_with_the_hidden_cards_reshuffled(
    server, viewer, round
):
    one, two = twin_deals(viewer)
    assert one["cards"] != two["cards"]
    assert everything_seen(server, one, viewer, round, {}) == everything_seen(server, two, viewer, round, {})


@pytest.mark.parametrize(("viewer", "options"), [(0, BETWEEN_TWO), (1, BETWEEN_TWO), (None, ON_ONE_DEVICE)])
def test_no_option_gives_a_hidden_card_away(server, viewer, options):
    one, two = (everything_seen(server, dealt, viewer, 1, options) for dealt in twin_deals(viewer))
    assert one == two


def test_a_takeback_shows_the_players_what_it_undid_and_no_more(server):
    seen = []
    for dealt in twin_deals(1):
        server.fix_deal({**dealt, "bonus": {**dealt["bonus"], "3": [2, *without(dealt["bonus"]["3"], [2])]}})
        asha, ben, room = server.match(takebacks=True)
        asha.move(room, MOVES[0])
        for player in (asha, ben):
            view = player.act(room, "takeback", {"ply": 1})
        assert view["taken_back"]["moves"][0]["bonus"] == 2
        assert server.visitor().view(room)["taken_back"]["moves"][0]["bonus"] is None
        seen.append({**view, "id": None, "round": {**view["round"], "commitment": None}})
    assert seen[0] == seen[1]


@pytest.mark.parametrize("viewer", [0, None])
def test_nothing_about_a_rated_tournament_gives_a_card_at_its_tables_away(server, viewer):
    """Its organiser sees no more than any spectator."""
    seen = []
    for dealt in twin_deals(viewer):
        server.fix_deal(dealt)
        cup = Cup(server, [with_handle(server) for _ in range(2)], options={"rated": True})
        (table,) = cup.do("start")["pairings"]
        players, room = [cup.players[number] for number in table["entrants"]], table["room"]
        me = cup.organiser if viewer is None else players[viewer]
        paths = [cup.path, f"{cup.path}/standings.csv", f"/t/{cup.id}"]
        paths += [f"/api/rooms/{room}{tail}" for tail in ("", "/ratings", "/record", "/moves")]
        paths += [f"/api/me/{part}" for part in ("statistics", "history", "tournaments")]
        with me.socket(path=f"{cup.path}/ws") as socket:
            for ply, move in enumerate(MOVES):
                players[ply % 2].move(room, move)
            answers = [me.get(path).text for path in paths], socket.drain()
        ids = (cup.id, room, me.view(room)["round"]["commitment"], *(each.handle for each in players))
        seen.append(re.sub(r"\b1\d{12}\b|\b[56]\d{5}\b", "TIME", re.sub("|".join(ids), "ID", str(answers))))
    assert seen[0] == seen[1]
