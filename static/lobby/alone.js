// What there is to do alone, besides a match against the computer.

import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { art, portrait } from "../ui/pieces.js";
import { section } from "../ui/rows.js";

/** @param {string} href @param {string} name @param {Child} picture */
const way = (href, name, picture) =>
  h(
    "li",
    {},
    h(
      "a",
      { href },
      picture,
      h("div.about", {}, h("b", {}, t(`${name}.title`)), h("small", {}, t(`alone.${name}`))),
    ),
  );

export const alone = () =>
  section(
    "alone",
    h(
      "ul.rows",
      {},
      way("/ladder", "ladder", portrait("herder")),
      way("/puzzles", "puzzle", art("diamond")),
      way("/daily", "daily", art("seal")),
    ),
  );
