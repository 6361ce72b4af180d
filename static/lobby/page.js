// The home page: start a match, or go back to one.

import { renewAlerts } from "../alerts/push.js";
import { labelTab } from "../base/browser.js";
import { challengeList, friendList } from "../friends/lists.js";
import { h } from "../ui/dom.js";
import { frame, skyline } from "../ui/frame.js";
import { t } from "../ui/language.js";
import { card } from "../ui/pieces.js";
import { show } from "../ui/screen.js";
import { alone } from "./alone.js";
import { clubLinks, ownTournaments } from "./club.js";
import { apartList, matchList, tableList, tallyList, waysBack } from "./lists.js";
import { challengeFriend, starter } from "./starter.js";
import { followLobby, lobby, refresh } from "./state.js";

/** @type {Card[]} */
const SPREAD = ["spice", "cloth", "camel", "gold", "diamond"];

const pitch = () =>
  h(
    "section.sheet.pitch",
    {},
    h("div.spread", {}, SPREAD.map(card)),
    h("h2", {}, t("home.new")),
    h("p", {}, t("home.pitch")),
    h(
      "div.buttons",
      {},
      h("a.button.second", { href: "/learn" }, t("home.lesson")),
      h("a.button", { href: "/rules" }, t("home.learn")),
    ),
    h("a.button.quiet", { href: "/sign-in" }, t("sign_in.offer")),
  );

function home() {
  const count =
    lobby.matches.filter((room) => room.your_turn && !room.options.one_device).length +
    lobby.challenges.length;
  labelTab(count ? t("home.your_turn", { count }) : "", count > 0);
  return frame(
    "home",
    h("div.hero", {}, h("h1", {}, "Jaipur"), h("p", {}, t("home.tagline")), skyline()),
    h(
      "div.columns",
      {},
      lobby.lost && h("p.caution", { role: "status" }, t("link.lost")),
      h(
        "div.lists",
        {},
        starter(),
        friendList(lobby.friends, challengeFriend, refresh),
        clubLinks(),
        alone(),
      ),
      h(
        "div.lists",
        {},
        challengeList(lobby.challenges, refresh),
        apartList(),
        ownTournaments(),
        matchList() || pitch(),
        tableList(),
        waysBack(),
        tallyList(),
      ),
    ),
  );
}

export async function start() {
  await followLobby();
  show(home);
  renewAlerts();
}
