"""Tournaments through the API."""

from tests.support.client import ok
from tests.support.waiting import until


class Cup:
    def __init__(self, server, entrants=(), format="round_robin", **plan):
        self.organiser, self.players = server.player("Olga"), {}
        self.id = ok(
            self.organiser.post("/api/tournaments", {"name": "Club night", "format": format, **plan})
        )["id"]
        self.path = f"/api/tournaments/{self.id}"
        for each in entrants:
            self.enter(server.player(each) if isinstance(each, str) else each)

    def enter(self, player):
        self.players[ok(player.post(f"{self.path}/join"))["you"]["entrant"]] = player
        return player

    def do(self, action, body=None):
        return ok(self.organiser.post(f"{self.path}/{action}", body))

    def read(self):
        return self.organiser.read(self.path)

    def tables(self, round):
        """Those with a room, once that round is paired."""
        until(lambda: self.read()["round"] >= round)
        return [each for each in self.read()["pairings"] if each["round"] == round and each["room"]]

    def play_round(self, round):
        """Whoever entered later resigns."""
        for table in self.tables(round):
            if not table["outcome"]:
                self.players[max(table["entrants"])].act(table["room"], "resign")

    def points(self):
        return [(row["name"], row["points"]) for row in self.read()["standings"]]

    def over(self):
        until(lambda: self.read()["status"] == "finished")
        return self.read()
