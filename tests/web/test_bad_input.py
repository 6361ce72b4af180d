import json

import pytest

from tests.support.client import refusal

JSON = {"Content-Type": "application/json"}
MALFORMED = [
    b"",
    b"{",
    b"null",
    b"[]",
    b"\xff\xfe\xfd",
    b"[" * 8000,
    b'{"ply": 0, "move": ' + b'{"a":' * 900 + b"1" + b"}" * 901,
    b'{"ply": NaN, "move": {"kind": "camels"}}',
    b'{"ply": 1e999, "move": {"kind": "camels"}}',
    b'{"ply": -1e30, "move": {"kind": "camels"}}',
    b'{"ply": "0", "move": {"kind": "camels"}}',
    b'{"ply": false, "move": {"kind": "camels"}}',
    b'{"ply": ' + b"9" * 9000 + b', "move": {"kind": "camels"}}',
    b'{"ply": 0, "move": {"kind": "\\ud800"}}',
    b'{"ply": 0, "move": {"kind": "camels"}, "\\ud800": 1}',
    b'{"ply": 0, "move": {"kind": "take", "good": "gold\\u0000"}}',
    b'{"ply": 0, "move": {"kind": "sell", "good": "gold", "count": 2.5}}',
    b'{"ply": 0, "move": {"kind": "exchange", "take": "gold", "give": [1]}}',
]


def test_a_malformed_body_gets_422_and_the_room_is_unchanged(server):
    asha, _, room = server.match()
    before = asha.view(room)
    for body in MALFORMED:
        answer = asha.post(f"/api/rooms/{room}/moves", content=body, headers=JSON)
        assert refusal(answer) == (422, "malformed"), body[:80]
    assert asha.view(room) == before


def test_the_refusal_names_the_field_and_the_cause(server):
    asha = server.player()
    assert asha.post("/api/rooms", {"seal": 1}).json()["detail"] == "seal: Extra inputs are not permitted"
    assert (
        "Content-Type" in asha.post("/api/rooms", content=b"{}", headers={"Content-Type": "text/plain"}).text
    )
    assert refusal(asha.post("/api/players", content=b'{"name": "\\ud83d"}', headers=JSON))[0] == 422


def test_absurd_options_are_refused(server):
    asha = server.player()
    for options in (
        {"seals": 3},
        {"seals": True},
        {"move_seconds": 4},
        {"move_seconds": 10**18},
        {"public": "yes"},
    ):
        assert refusal(asha.post("/api/rooms", options)) == (422, "malformed"), options
    for query in ("limit=0", "offset=-1", f"offset={10**30}", "limit=%00"):
        assert refusal(asha.get(f"/api/me/rooms?{query}")) == (422, "malformed"), query
    assert asha.rooms() == []


def test_an_oversized_body_gets_413_whether_or_not_it_declares_its_length(server):
    body = json.dumps({"name": "x" * 20_000}).encode()
    for content in (body, iter([body[:9000], body[9000:]])):
        assert refusal(server.visitor().post("/api/players", content=content, headers=JSON)) == (
            413,
            "too_large",
        )


@pytest.mark.parametrize(
    "id", ["AAAAAAAAAAAA", "%00", "%ed%a0%80", "x" * 5000, "'%20OR%201=1--"], ids=lambda id: id[:12]
)
def test_an_unknown_id_gets_404(server, id):
    asha = server.player()
    for method, tail in [
        ("GET", ""),
        ("GET", "/moves"),
        ("GET", "/record"),
        ("GET", "/chat"),
        ("POST", "/join"),
    ]:
        assert refusal(asha.send(method, f"/api/rooms/{id}{tail}")) == (404, "room_not_found")
    for kind in ("rooms", "links", "devices"):
        assert refusal(asha.delete(f"/api/me/{kind}/{id}"))[0] == 404


def test_an_unknown_route_or_method_gets_a_problem_document(server):
    assert refusal(server.visitor().get("/api/nothing")) == (404, "not_found")
    assert refusal(server.visitor().send("PUT", "/api/players")) == (405, "method_not_allowed")
