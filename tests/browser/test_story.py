"""A match kept alive: invite, play, leave, restart, be alerted, return elsewhere, finish, play again."""

import json

from playwright.sync_api import expect

from tests.browser.person import DESKTOP
from tests.browser.scenes import CAMELS, sell
from tests.support.client import play_on
from tests.support.deals import deal
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.waiting import until


def test_a_match_outlives_its_browsers_and_its_server(tmp_path, person):
    with PushService() as pushes, Server(tmp_path, push_origins=pushes.origin) as site:
        site.fix_deal(deal("cloth cloth cloth gold spice", "leather leather spice silver diamond"))
        asha, ben = person(site, permissions=["notifications"]), person(site)
        # The one stand-in: a browser without the internet has no push service of its own.
        subscription = json.dumps(pushes.subscription("asha"))
        asha.context.add_init_script(
            f"PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({subscription}) }})"
        )

        asha.visit().page.get_by_label("Your name").fill("Asha")
        asha.press("Options: Play a friend")
        asha.page.get_by_label("Who starts").select_option("me")
        asha.page.get_by_label("Length").select_option("1")
        asha.press("Play a friend", "Notify me")
        expect(asha.button("Notify me")).to_have_count(0)
        room = asha.room
        ben.visit(asha.page.get_by_label("Invitation link").input_value())
        ben.page.get_by_label("Your name").fill("Ben")
        ben.press("Join")
        asha.at_table().play(CAMELS)
        ben.sees_ply(1)
        asha.press("Menu", "Continue on another device")
        link = asha.page.get_by_label("Private link").input_value()
        assert pushes.received == []

        for each in (asha, ben):
            each.page.close()
        site.restart()
        ben.page = ben.context.new_page()
        ben.visit().find(".is-yours a").click()
        ben.at_table().play(sell("leather", 2))
        (push,) = until(lambda: pushes.received)
        assert _shown_by_the_worker(asha, push["payload"]) == [["Your turn against Ben.", room]]

        laptop = person(site, size=DESKTOP).visit(link)
        laptop.press("Yes, that is me")
        laptop.find(".is-yours a").click()
        laptop.at_table().sees("Since you left: Ben sold 2 leather for 7 rupees.")
        laptop.play(sell("cloth", 3))
        ben.sees_ply(3)

        view = play_on([laptop.api, ben.api], room)
        (laptop, ben)[view["winner"]].sees("You win the match!", "dialog")
        laptop.press("Rematch")
        ben.press("Accept the rematch")
        ben.sees("You start this round")
        laptop.sees("Ben starts this round")
        assert laptop.room == ben.room != room


def _shown_by_the_worker(who, payload):
    """Hand the decrypted push to the service worker, as the browser's push service would."""
    page = who.context.new_page()
    page.goto(f"{who.origin}/rules")
    devtools = who.context.new_cdp_session(page)
    registrations = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    worker = until(lambda: page.evaluate("true") and registrations)[0]["registrationId"]
    message = {"origin": who.origin, "registrationId": worker, "data": json.dumps(payload)}
    devtools.send("ServiceWorker.deliverPushMessage", message)
    # Under the worker's lock, since Chromium forgets an alert that is being shown while the tray is read.
    shown = """navigator.locks.request("tray", async () => {
      const alerts = await (await navigator.serviceWorker.ready).getNotifications();
      return alerts.map((alert) => [alert.body, alert.tag]);
    })"""
    return until(lambda: page.evaluate(shown))
