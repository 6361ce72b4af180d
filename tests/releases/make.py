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

from app.store.tables import metadata
from tests.support.authenticator import Authenticator
from tests.support.client import ok, play_on
from tests.support.identity import choose_handle
from tests.support.options import ON_ONE_DEVICE
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.tournaments import Cup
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
    return [asha, ben, laptop, fill_club(server)], ok(ben.post("/api/me/links", {"kind": "recovery"}))[
        "secret"
    ]


def fill_club(server):
    """A regular, who has a part in everything that needs more than a link and a friend."""
    chitra, dev, bot = (server.player(name) for name in ("Chitra", "Dev", "Robot"))
    for player, handle in ((chitra, "chitra_old"), (chitra, "chitra"), (dev, "dev"), (bot, "robot")):
        ok(choose_handle(player, handle))
    ok(bot.post("/api/me/bot"))
    Authenticator().add_to(chitra)
    Authenticator().answer(server.visitor())  # a prompt that is still open
    ok(chitra.send("PUT", "/api/me/blocks/@robot"))
    ok(chitra.send("PUT", "/api/me/statistics", {"public": True}))
    dev.act(rated := chitra.open_room(rated=True, seals=1, against="@dev"), "join")
    play_on([chitra, dev], rated)
    review = ok(chitra.post("/api/reviews", chitra.read(f"/api/rooms/{rated}/record")))["id"]
    until(lambda: chitra.read(f"/api/reviews/{review}")["review"], 300)
    dev.open_room(against="@chitra")
    shared = chitra.open_room(**ON_ONE_DEVICE | {"clock": {"seconds": 30 * 86_400, "increment": 5}})
    chitra.act(shared, "takeback", {"ply": chitra.move(shared)["ply"]})
    card = chitra.read("/api/puzzles/1")["view"]["round"]["market"][0]
    move = {"kind": "camels"} if card == "camel" else {"kind": "take", "good": card}
    ok(chitra.post("/api/puzzles/1/answers", {"move": move}))
    chitra.act(ok(chitra.post("/api/rooms/daily"))["id"], "resign")
    cup = Cup(server, [chitra, dev, "Zoë"], "swiss", rounds=3)
    cup.do("start")
    cup.play_round(1)
    cup.tables(2)
    return chitra


def answers(server, player):
    paths = ["/api/me", "/api/me/rooms", "/api/me/tallies", "/api/push/key", "/api/profiles/chitra"]
    paths += [f"/api/me/{what}" for what in ("friends", "blocks", "challenges", "passkeys", "puzzles")]
    paths += ["/api/me/history", "/api/me/tournaments", "/api/puzzles/1", "/api/puzzles/540"]
    paths += [f"/api/tournaments/{id}" for (id,) in server.sql("SELECT id FROM tournaments")]
    for room in (room for (room,) in server.sql("SELECT id FROM rooms ORDER BY created_at")):
        paths += [f"/api/rooms/{room}{tail}" for tail in ("", "/record", "/chat", "/ratings")]
    return {path: answer.json() for path in paths if (answer := player.get(path)).is_success}


def main():
    kept = Path(__file__).parent / version("jaipur-online")
    kept.mkdir()
    with tempfile.TemporaryDirectory() as folder, PushService() as push:
        with Server(folder, push_origins=push.origin) as server:
            players, recovery = fill(server, push)
            assert not [table for table in metadata.tables if not server.sql(f"SELECT 1 FROM {table}")]
            seen = {player.token: answers(server, player) for player in players}
            (kept / "openapi.json").write_text(json.dumps(players[0].read("/openapi.json")) + "\n")
        with closing(sqlite3.connect(Path(folder, "jaipur.db"))) as database:
            (beat_at,) = database.execute("SELECT beat_at FROM service").fetchone()
            database.execute("VACUUM INTO ?", [f"{folder}/compact"])
        shutil.copy(f"{folder}/compact", kept / "jaipur.sqlite")
    (kept / "answers.json").write_text(json.dumps({"at": beat_at, "recovery": recovery, "seen": seen}) + "\n")


if __name__ == "__main__":
    main()
