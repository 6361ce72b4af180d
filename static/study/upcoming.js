// The deck of a replay, face up.

import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { card } from "../ui/pieces.js";
import { position, round } from "./study.js";

export function upcoming() {
  const { deck } = round();
  const drawn = deck.length - position().deck;
  const cards = deck
    .slice(drawn)
    .map((name, index) =>
      h("span", { key: drawn + index, role: "img", "aria-label": t(`card.${name}`) }, card(name)),
    );
  return h(
    "div.upcoming",
    { role: "group", "aria-label": t("replay.deck") },
    h("b", {}, t("replay.deck.next")),
    h(
      "div",
      { tabindex: 0, role: "group", "aria-label": t("market.deck") },
      cards.length ? cards : h("em", {}, t("stack.empty")),
    ),
  );
}
