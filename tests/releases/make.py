"""Keep what this release stores and answers, for every later one to be tested against.

Run `python -m tests.releases.make` once, when releasing. It never changes an existing release's folder.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.support.client import ok, play_on
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.waiting import until


def fill(server, push):
    """Rooms in every state, and a row in every table. Returns the players and a recovery secret."""
    asha, ben, gone = server.player("आशा O'Neil 🐪"), server.player("Ben"), server.player("Gone")

    def match(guest=ben, **options):
        room = asha.open_room(first="me", **options)
        guest.act(room, "join")
        return room

    timed_out = match(move_seconds=5)
    server.pass_time(40)
    until(lambda: asha.view(timed_out)["end"])
    asha.open_room(public=True, move_seconds=86_400)
    asha.act(asha.open_room(), "abort")
    ben.act(match(), "abort")
    asha.move(match(move_seconds=30 * 86_400, deck_end="empty"))
    play_on(
        [asha, ben], second_round := match(), until=lambda view: view["results"] and view["round"]["last"]
    )
    asha.act(second_round, "chat", {"text": "Do jutra!"})
    ben.act(second_round, "chat", {"phrase": "back_soon"})
    play_on([asha, ben], won := match(seals=1))
    for player in (asha, ben):
        player.act(won, "rematch")
    ok(ben.delete(f"/api/me/rooms/{won}"))
    asha.act(resigned := match(), "resign")
    ben.act(resigned, "rematch")
    match(gone)
    ok(gone.delete("/api/me"))
    against_bot = asha.open_room(bot="easy", first="opponent")
    until(lambda: asha.legal_moves(against_bot))
    laptop = server.player("Laptop")
    laptop.open_room()
    ok(laptop.post("/api/me/links/redeem", {"secret": ok(asha.post("/api/me/links"))["secret"]}))
    ok(laptop.send("PUT", "/api/me/push", push.subscription("laptop")))
    return [asha, ben, laptop], ok(ben.post("/api/me/links", {"kind": "recovery"}))["secret"]


def answers(server, player):
    paths = ["/api/me", "/api/me/rooms", "/api/me/tallies", "/api/push/key"]
    for room in (room for (room,) in server.sql("SELECT id FROM rooms ORDER BY created_at")):
        paths += [f"/api/rooms/{room}{tail}" for tail in ("", "/record", "/chat")]
    return {path: answer.json() for path in paths if (answer := player.get(path)).is_success}


def main():
    kept = Path(__file__).parent / version("jaipur-online")
    kept.mkdir()
    with tempfile.TemporaryDirectory() as folder, PushService() as push:
        with Server(folder, push_origins=push.origin) as server:
            players, recovery = fill(server, push)
            seen = {player.token: answers(server, player) for player in players}
            (kept / "openapi.json").write_text(json.dumps(players[0].read("/openapi.json")) + "\n")
        with closing(sqlite3.connect(Path(folder, "jaipur.db"))) as database:
            (beat_at,) = database.execute("SELECT beat_at FROM service").fetchone()
            database.execute("VACUUM INTO ?", [f"{folder}/compact"])
        shutil.copy(f"{folder}/compact", kept / "jaipur.sqlite")
    (kept / "answers.json").write_text(json.dumps({"at": beat_at, "recovery": recovery, "seen": seen}) + "\n")


if __name__ == "__main__":
    main()
