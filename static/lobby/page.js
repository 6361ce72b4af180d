// The home page: start a match, or go back to one.

import { renewAlerts } from "../alerts/push.js";
import { labelTab } from "../base/browser.js";
import { friendList } from "../friends/lists.js";
import { nameField } from "../players/identity.js";
import { h } from "../ui/dom.js";
import { frame, skyline } from "../ui/frame.js";
import { t } from "../ui/language.js";
import { show } from "../ui/screen.js";
import { alone } from "./alone.js";
import { apartList, ownTournaments, tableList, waysBack } from "./lists.js";
import { awaiting, matchList } from "./matches.js";
import { lessonOpening, opening, usualOpening } from "./openings.js";
import { challengeFriend } from "./starter.js";
import { followLobby, lobby, refresh } from "./state.js";

/** An installed page has no address bar, and on an iPhone no link opens in it. */
const installed =
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);
/** It stays so for this visit, or hiding the only match would change the page. */
let isRegular = false;

const linkOpener = () => installed && h("a.button", { href: "/sign-in?link" }, t("home.open_link"));

const forNewcomer = () => [
  h("div.hero", {}, h("h1", {}, "Jaipur"), h("p", {}, t("home.pitch")), skyline()),
  h(
    "div.welcome",
    {},
    h(
      "section.openings",
      { "aria-label": t("home.start") },
      opening("friend"),
      opening("computer"),
      lessonOpening(),
    ),
    nameField(),
    linkOpener(),
    h(
      "details",
      {},
      h("summary", {}, t("home.more")),
      h("div.lists", {}, opening("anyone"), opening("shared"), tableList()),
    ),
    h("a.button.quiet", { href: "/sign-in" }, t("sign_in.offer")),
  ),
];

const forRegular = () => [
  h("div.hero", {}, h("h1.unseen", {}, "Jaipur"), skyline()),
  h(
    "div.columns",
    {},
    h("div.lists.own", {}, awaiting(), apartList(), ownTournaments(), matchList(), waysBack()),
    h(
      "div.lists",
      {},
      h(
        "section.openings",
        { "aria-label": t("home.start") },
        usualOpening(),
        /** @type {const} */ (["friend", "computer", "anyone", "shared"]).map(opening),
        linkOpener(),
      ),
      friendList(lobby.friends, challengeFriend, refresh),
      tableList(),
      alone(),
    ),
  ),
];

function home() {
  const { matches, challenges, tallies, tournaments, me } = lobby;
  const count =
    matches.filter((room) => room.your_turn && !room.options.one_device).length + challenges.length;
  isRegular ||= [matches, challenges, tallies, tournaments, me?.apart ?? []].some((list) => list.length > 0);
  labelTab(count ? t("home.your_turn", { count }) : "", count > 0);
  return frame(
    isRegular ? "home regular" : "home",
    lobby.lost && h("p.caution", { role: "status" }, t("link.lost")),
    isRegular ? forRegular() : forNewcomer(),
  );
}

export async function start() {
  await followLobby();
  show(home);
  renewAlerts();
}
