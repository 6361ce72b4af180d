// Cards, tokens and seals. Each is a picture alone: whoever places one gives it its accessible name.

import { asset } from "../base/browser.js";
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

/** @param {number} won @param {number} needed */
export const seals = (won, needed) =>
  h(
    "span.seals",
    { role: "img", "aria-label": t("seat.seals", { won, needed }) },
    Array.from({ length: needed }, (_, index) => art(index < won ? "seal" : "seal-empty")),
  );
