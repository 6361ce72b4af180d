"""Rated tournaments of short matches, so that a fault often falls on a result, a rating or a pairing."""

import asyncio
from collections import Counter
from itertools import count

from tests.operations.tables import PATIENCE, Caller, Table

ENTRANTS = 5
SWISS_ROUNDS = 3


class Organiser(Caller):
    def __init__(self, club, connections, seed):
        super().__init__(club, connections, seed)
        self.tokens, self.winners = {}, {}
        """By handle. By tournament, and then by round and room: each pairing that was shown, and who won it."""

    async def host(self):
        """One after another. The last is played out after the evening has closed."""
        for handle in (f"entrant{number}" for number in range(ENTRANTS)):
            self.tokens[handle] = await self.player(handle)
            await self.ask("PUT", "/api/me/handle", {"handle": handle}, self.tokens[handle])
        while not self.club.closed:
            await self._hold(("swiss", "round_robin")[len(self.winners) % 2])
            self.club.count("tournaments")

    async def _hold(self, format):
        own = self.tokens["entrant0"]
        options = {"rated": True, "move_seconds": 3600}
        plan = {"name": "Cup", "format": format, "rounds": SWISS_ROUNDS, "options": options}
        path = f"/api/tournaments/{(await self.ask('POST', '/api/tournaments', plan, own))['id']}"
        for token in self.tokens.values():
            await self.ask("POST", f"{path}/join", None, token)
        shown = await self.ask("POST", f"{path}/start", None, own)
        winners = self.winners[path] = {}
        tokens = {row["entrant"]: self.tokens[row["handle"]] for row in shown["standings"]}
        for round in count(1):
            async with asyncio.timeout(PATIENCE):
                while shown["round"] < round and shown["status"] != "finished":
                    await asyncio.sleep(0.05)
                    shown = await self.ask("GET", path)
            if shown["status"] == "finished":
                return
            for each in (each for each in shown["pairings"] if each["round"] == round and each["room"]):
                seated = [tokens[number] for number in each["entrants"]]
                winners[round, each["room"]] = each["entrants"][await self._play(each["room"], seated)]

    async def _play(self, room, seated):
        self.club.tables.append(table := Table(self.club, self._connections, self.chance.random()))
        await table.sit(room, *seated, plies=2)
        loser = self.chance.randrange(2)
        await self.ask("POST", f"/api/rooms/{room}/resign", None, seated[loser], fine=["match_over"])
        for watcher in table.watchers:
            watcher.view = await self.ask("GET", f"/api/rooms/{room}", None, watcher.token)
        self.club.count("pairings")
        return 1 - loser

    def check(self, server):
        """No pairing is lost or doubled, and each match is in the ratings and the statistics once."""
        anyone, played, rooms = server.visitor(), Counter(), []
        for path, winners in self.winners.items():
            cup = anyone.read(path)
            tables = [each for each in cup["pairings"] if each["room"]]
            assert {(each["round"], each["room"]): each["winner"] for each in tables} == winners
            rounds = SWISS_ROUNDS if cup["format"] == "swiss" else ENTRANTS
            assert (
                len({frozenset(each["entrants"]) for each in tables})
                == rounds * (ENTRANTS // 2)
                == len(tables)
            )
            played.update({row["handle"]: row["played"] for row in cup["standings"]})
            rooms += [(each["room"],) for each in tables]
        assert sorted(server.sql("SELECT id FROM rooms WHERE options LIKE '%tournament%'")) == sorted(rooms)
        for handle, token in self.tokens.items():
            total = server.visitor(token).read("/api/me/statistics")["total"]
            rated = anyone.read(f"/api/profiles/{handle}")["rating"]["matches"]
            assert rated == total["won"] + total["lost"] == played[handle]
