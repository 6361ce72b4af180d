// The way to statistics, tournaments and the leaderboard. A newcomer sees none of it.

import { inSentence } from "../game/words.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { section } from "../ui/rows.js";
import { lobby } from "./state.js";

const PAGES = {
  statistics: "/statistics",
  history: "/history",
  tournament: "/tournaments",
  rating: "/leaderboard",
};

export function ownTournaments() {
  const open = lobby.tournaments.filter(({ status }) => status !== "finished");
  /** @param {Api.ListedTournament} tournament */
  const line = ({ id, name, round }) =>
    h(
      "li",
      { key: id },
      h(
        "a",
        { href: `/t/${id}` },
        h(
          "div.about",
          {},
          h("bdi.name", {}, inSentence(name)),
          h("small", {}, round ? t("club.round", { number: round }) : t("club.not_started")),
        ),
      ),
    );
  return open.length > 0 && section("tournament", h("ul.rows", {}, open.map(line)));
}

export const clubLinks = () =>
  (lobby.tallies.length > 0 || lobby.tournaments.length > 0 || lobby.me?.handle) &&
  h(
    "nav.sheet.club",
    { "aria-label": t("club.title") },
    Object.entries(PAGES).map(([name, href]) => h("a.button", { href }, t(`${name}.title`))),
  );
