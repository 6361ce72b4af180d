"""Take the README's pictures from a real match: python -m scripts.screenshots"""

import tempfile
from pathlib import Path
from typing import Final

from tests.browser.chromium import chromium
from tests.browser.person import DESKTOP, Person
from tests.browser.scenes import CAMELS, dealt, sell, take
from tests.support.server import Server

IMAGES: Final = Path(__file__).parents[1] / "docs/images"

_TAKEN: Final = ("silver", "diamond", "cloth", "leather")
_OPENING: Final = [CAMELS, sell("leather", 3), sell("cloth", 3), *map(take, _TAKEN)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        hands = "cloth cloth cloth gold spice", "leather leather leather silver camel"
        deck = "gold cloth silver leather spice camel diamond gold"
        *players, room = dealt(server, *hands, market="diamond spice", deck=deck)
        for ply, move in enumerate(_OPENING):
            players[ply % 2].move(room, move)
        phone = Person(browser, server, players[0], (390, 760), device_scale_factor=2, color_scheme="dark")
        desktop = Person(browser, server, players[0], DESKTOP)
        for person in (phone, desktop):
            person.context.add_init_script("""localStorage["jaipur.prefs"] = '{"tips": false}'""")
            person.sit(room)
        with players[1].socket(room):
            players[1].move(
                room, {"kind": "exchange", "take": ["spice", "spice"], "give": ["cloth", "camel"]}
            )
            for name, person in (("phone", phone), ("desktop", desktop)):
                person.sees_ply(len(_OPENING) + 1)
                market = person.cards("market")
                person.pick("market", market.index("gold"), market.index("diamond"))
                person.page.mouse.move(0, 0)
                person.page.screenshot(path=IMAGES / f"{name}.png")
                print(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
