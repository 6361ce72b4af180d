"""Two rooms that differ only in what a viewer cannot see must give that viewer the same answers."""

import re

import pytest

from tests.support.client import ok
from tests.support.deals import deal

MOVES = [
    {"kind": "sell", "good": "cloth", "count": 3},
    {"kind": "sell", "good": "spice", "count": 3},
    {"kind": "take", "good": "gold"},
    {"kind": "take", "good": "silver"},
]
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


def everything_seen(server, dealt, viewer):
    server.fix_deal(dealt)
    *players, room = server.match()
    me = server.player("Eve") if viewer is None else players[viewer]
    routes = ok(me.get("/openapi.json"))["paths"]
    # Every GET that the API has, so that a new route is covered without anyone remembering to.
    paths = [
        re.sub(r"{\w+}", "1", path.replace("{id}", room))
        for path, methods in routes.items()
        if "get" in methods
    ]
    paths = [path for path in paths if path not in ("/api/rooms", "/api/me/devices")] + [
        f"/r/{room}",
        f"/replay/{room}",
    ]
    seen = []
    with me.socket(room) as socket:
        for ply, move in enumerate(MOVES):
            socket.view(lambda view, ply=ply: view["ply"] == ply)
            players[ply % 2].move(room, move)
            seen += [(path, (answer := me.get(path)).status_code, answer.text) for path in paths]
            for probe in PROBES:
                seen.append(me.post(f"/api/rooms/{room}/moves", {"ply": ply + 1, "move": probe}).text)
        for probe in PROBES:
            socket.send(type="move", ply=len(MOVES), move=probe)
        seen.append(sorted(map(str, socket.drain())))
    return re.sub(r"\b1\d{12}\b", "TIME", str(seen).replace(room, "ROOM"))


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_every_answer_frame_list_and_error_is_the_same_with_the_hidden_cards_reshuffled(server, viewer):
    one, two = twin_deals(viewer)
    assert one["cards"] != two["cards"]
    assert everything_seen(server, one, viewer) == everything_seen(server, two, viewer)
