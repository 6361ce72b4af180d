// The rules in words and pictures, for their page and for a dialog at the table.

import { BONUS_RANGE, COPIES, GOODS } from "../game/rules.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { art, card, token } from "../ui/pieces.js";

const TOKENS = {
  diamond: [7, 7, 5, 5, 5],
  gold: [6, 6, 5, 5, 5],
  silver: [5, 5, 5, 5, 5],
  cloth: [5, 3, 3, 2, 2, 1, 1],
  spice: [5, 3, 3, 2, 2, 1, 1],
  leather: [4, 3, 2, 1, 1, 1, 1, 1, 1],
};

/** @param {string} key */
const say = (key) => h("p", {}, t(`rules.${key}`));
/** @param {string} key */
const heading = (key) => h("h2", {}, t(`rules.${key}.title`));
/** @param {string} key */
const house = (key) => h("p.house", {}, h("b", {}, t("rules.house")), " ", t(`rules.house.${key}`));
/** The text beside each picture says the same. @param {Child[]} pieces */
const picture = (...pieces) => h("div.picture", { "aria-hidden": true }, pieces);
/** @param {Card[]} cards @param {Card} chosen */
const market = (cards, chosen) =>
  picture(cards.map((name) => h("span", { class: name === chosen ? "lifted" : "passed" }, card(name))));
/** @param {string} key @param {Child} illustration */
const move = (key, illustration) =>
  h("div.way", {}, illustration, h("h3", {}, t(`rules.${key}.title`)), say(key));

/** @param {Child} name @param {string} label @param {Child} pieces */
const price = (name, label, pieces) =>
  h("li", {}, h("span", {}, name), h("span.values", { role: "img", "aria-label": label }, pieces));

export const rules = () =>
  h(
    "div.rules",
    {},
    picture(GOODS.map(card), card("camel")),
    say("goal"),
    say("setup"),
    heading("turn"),
    h(
      "div.ways",
      {},
      move("take", market(["camel", "gold", "spice", "camel", "leather"], "gold")),
      move("camels", market(["camel", "gold", "spice", "camel", "leather"], "camel")),
      move("exchange", picture(card("leather"), card("camel"), icon("swap"), card("diamond"), card("gold"))),
      move(
        "sell",
        picture(
          card("cloth"),
          card("cloth"),
          card("cloth"),
          icon("send"),
          h(
            "span.paid",
            {},
            [5, 3, 3].map((value) => token("cloth", value)),
            token("bonus", "?"),
          ),
        ),
      ),
    ),
    heading("prices"),
    say("prices"),
    h(
      "ul.prices",
      {},
      GOODS.map((good) =>
        price(
          [art(good), t(`card.${good}`), h("small", {}, ` ×${COPIES[good]}`)],
          TOKENS[good].join(", "),
          TOKENS[good].map((value) => token(good, value)),
        ),
      ),
      [3, 4, 5].map((size) => {
        const [least, most] = BONUS_RANGE[size];
        return price(t(`rules.bonus.${size}`), `${least}–${most}`, [
          token("bonus", least),
          "–",
          token("bonus", most),
        ]);
      }),
    ),
    heading("end"),
    say("end"),
    say("end.deck"),
    house("stalled"),
    heading("score"),
    picture(
      token("gold", 6),
      icon("plus"),
      token("bonus", 9),
      icon("plus"),
      token("camel", 5),
      icon("send"),
      art("seal"),
    ),
    say("score"),
    say("score.seal"),
    house("dead_heat"),
    house("one_seal"),
    heading("secrets"),
    say("secrets"),
  );
