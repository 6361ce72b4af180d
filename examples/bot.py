"""A small Jaipur bot to start your own from: change `choose`.

    jaipur arena examples/bot.py easy                      measure it, with no server
    python examples/bot.py http://127.0.0.1:8000           play that server's easy computer
    python examples/bot.py http://127.0.0.1:8000/r/ROOM    take the free seat of a room

It needs httpx and websockets, which are installed with the server.
"""

import json
import sys
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]


def choose(view: Json, moves: list[Json]) -> Json:
    """Pick one of the legal `moves`: sell sets, and otherwise take what pays best."""
    table = view["round"]
    hand = table["seats"][view["you"]]["hand"]

    def rupees(good: str, count: int = 1) -> int:
        return sum(table["tokens"][good][:count])

    def worth(move: Json) -> float:
        if move["kind"] == "sell":
            ripe = move["count"] >= 3 or rupees(move["good"]) >= 5 or table["deck"] < 5
            return rupees(move["good"], move["count"]) * (1 if ripe else 0.2)
        if move["kind"] == "take":
            return rupees(move["good"]) + float(hand.count(move["good"]))
        if move["kind"] == "camels":
            return float(table["market"].count("camel"))
        given = sum(1 if card == "camel" else rupees(card) for card in move["give"])
        return sum(map(rupees, move["take"])) - given - 3

    return max(moves, key=worth)


def play(link: str) -> Json:
    """Play one match, and return its last view."""
    server, _, room = link.rstrip("/").partition("/r/")
    with httpx.Client(base_url=f"{server}/api") as http:

        def call(method: str, path: str, body: Json | None = None) -> Any:
            answer = http.request(method, path, json=body)
            if answer.is_error:
                sys.exit(f"{method} {path}: {answer.status_code} {answer.text:.300}")
            return answer.json()

        credential = {"Authorization": f"Bearer {call('POST', '/players', {'name': 'Example bot'})['token']}"}
        http.headers.update(credential)
        view: Json = call("POST", f"/rooms/{room}/join") if room else call("POST", "/rooms", {"bot": "easy"})
        print(f"Watch at {server}/r/{view['id']}", flush=True)

        path, answered = f"/rooms/{view['id']}", -1
        with connect(
            f"ws{server.removeprefix('http')}/api{path}/ws", additional_headers=credential
        ) as socket:
            while view["status"] != "finished":
                message = json.loads(socket.recv())
                if message["type"] != "view":
                    continue
                view = message["view"]
                my_turn = view["status"] == "playing" and view["round"]["turn"] == view["you"]
                # The list is empty if the match has ended since this view was sent.
                if (
                    my_turn
                    and view["ply"] > answered
                    and (moves := call("GET", f"{path}/legal-moves")["moves"])
                ):
                    answered = view["ply"]
                    call("POST", f"{path}/moves", {"ply": answered, "move": choose(view, moves)})
    return view


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].startswith(("http://", "https://")):
        sys.exit(__doc__)
    try:
        last = play(sys.argv[1])
    except (httpx.HTTPError, WebSocketException, OSError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
    print({last["you"]: "I won.", None: "Nobody won."}.get(last["winner"], "I lost."))
