// Cards, tokens and seals. Each is a picture alone: whoever places one gives it its accessible name.

import { asset, page } from "../base/browser.js";
import { h } from "./dom.js";
import { t } from "./language.js";

const SPRITE = asset("art/sprite.svg");

/** A square symbol of the sprite. @param {string} name @param {Child} [over] @param {string} [kind] */
export const art = (name, over, kind = "art") =>
  h(
    "svg",
    { class: kind, viewBox: "0 0 100 100", "aria-hidden": true },
    h("use", { href: `${SPRITE}#${name}` }),
    over,
  );

/** @param {Card | "back"} name */
export const card = (name) =>
  h(
    "svg.card",
    { viewBox: "0 0 100 140", "aria-hidden": true, "data-card": name },
    h("use", { href: `${SPRITE}#card-${name}` }),
    name !== "back" && h("text", { x: 50, y: 131 }, t(`card.${name}`)),
  );

/** @param {Card | "bonus"} kind @param {number | string} value */
export const token = (kind, value) =>
  art(
    `token-${kind}`,
    h("text", { x: 50, y: 66, class: String(value).length > 1 && "long" }, value),
    "token",
  );

/** @param {Level} level */
export const portrait = (level) => h("img.portrait", { src: asset(`art/merchants/${level}.svg`), alt: "" });

/** In the order of the string `name.animals`. */
const ANIMALS = ["fox", "tiger", "peacock", "parrot", "panther", "gazelle", "elephant", "falcon"];
const BACKDROPS = 6;

/** The animal that a name has in any language, or else one that follows from its letters. @param {{ name: string, is_bot?: boolean }} player */
export function face({ name, is_bot }) {
  const words = name.toLowerCase().split(/\P{L}+/u);
  const named = page.animals.map((list) =>
    list
      .toLowerCase()
      .split(", ")
      .findIndex((animal) => words.includes(animal)),
  );
  const lot = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const animal = ANIMALS[named.find((index) => index >= 0) ?? lot % ANIMALS.length];
  const hue = (360 / BACKDROPS) * (Math.floor(lot / ANIMALS.length) % BACKDROPS) + 40;
  return h("img.portrait", {
    src: asset(`art/traders/${is_bot ? "bot" : animal}.svg`),
    alt: "",
    vars: { hue },
  });
}

/** @param {Pick<RoomFacts, "options" | "players">} room @param {number} seat */
export const faceOf = ({ options, players }, seat) =>
  seat === 1 && options.bot ? portrait(options.bot) : face(players[seat] ?? { name: "" });

/** @param {number} won @param {number} needed */
export const seals = (won, needed) =>
  h(
    "span.seals",
    { role: "img", "aria-label": t("seat.seals", { won, needed }) },
    Array.from({ length: needed }, (_, index) => art(index < won ? "seal" : "seal-empty")),
  );
