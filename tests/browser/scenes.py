"""Matches in a known position."""

from tests.support.deals import deal

LONG_NAMES = ("Maharani Gayatri Devi of Cooch Behar III", "Włodzimierz Brzęczyszczykiewicz-Żółtowski"[:40])


def dealt(
    server, host, guest="leather leather spice silver diamond", market="gold silver", deck="", **options
):
    """Asha, to move, holds `host`; the market has three camels and then `market`."""
    server.fix_deal(deal(host, guest, market, deck))
    return server.match(**options)


def take(good):
    return {"kind": "take", "good": good}


def sell(good, count):
    return {"kind": "sell", "good": good, "count": count}


CAMELS = {"kind": "camels"}


def busy_table(server, names=("Asha", "Ben"), **options):
    """Asha is to move with seven cards and three camels. Both have a bonus, and Ben has just exchanged."""
    asha, ben, room = dealt(
        server,
        "cloth cloth cloth gold spice",
        "leather leather leather silver camel",
        "diamond spice",
        "gold diamond silver leather spice cloth diamond gold camel",
        **options,
    )
    for player, name in zip((asha, ben), names, strict=True):
        player.send("PATCH", "/api/me", {"name": name})
    swap = {"kind": "exchange", "take": ["diamond", "gold"], "give": ["camel", "silver"]}
    moves = [CAMELS, sell("leather", 3), sell("cloth", 3), take("silver"), take("diamond"), take("leather")]
    moves += [
        take("gold"),
        sell("leather", 1),
        take("spice"),
        take("cloth"),
        take("diamond"),
        sell("cloth", 1),
    ]
    for ply, move in enumerate([*moves, take("spice"), swap]):
        (asha, ben)[ply % 2].move(room, move)
    return asha, ben, room


def seated(person, site, player, address, **options):
    """Someone at `address` whose time can be stopped."""
    who = person(site, player, **options)
    who.page.clock.install()
    return who.visit(address)


def stop_time(who):
    """No pause or hold runs out until `clock.resume()`, however slow the machine is."""
    who.page.clock.pause_at(who.page.evaluate("Date.now()") / 1000 + 5)
