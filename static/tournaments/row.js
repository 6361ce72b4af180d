// A tournament in a list of one's own.

import { inSentence } from "../game/words.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** @param {Api.ListedTournament} tournament */
function progress({ status, round }) {
  if (status === "finished") return t("matches.over");
  return round ? t("club.round", { number: round }) : t("club.not_started");
}

/** @param {Api.ListedTournament} tournament */
export function tournamentRow(tournament) {
  const about = [h("bdi.name", {}, inSentence(tournament.name)), h("small", {}, progress(tournament))];
  return h("li", { key: tournament.id }, h("a", { href: `/t/${tournament.id}` }, h("div.about", {}, about)));
}
