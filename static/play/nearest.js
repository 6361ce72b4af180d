// The open table that comes closest to what a player wants, and how it differs.

import { headStartTerms, timeTerm } from "../game/terms.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";

const MOVES_A_ROUND = 22;
const UNTIMED_PACE = 3600;

/** About how many seconds a move may take. @param {Options} options */
const pace = ({ clock, move_seconds }) =>
  clock ? clock.seconds / MOVES_A_ROUND + clock.increment : (move_seconds ?? UNTIMED_PACE);

/** Each is what the table has, and what was wanted instead. @param {Api.ListedRoom} table @param {Options} wanted */
export function differences(table, wanted) {
  /** @param {Options} options */
  const said = (options) => [
    timeTerm(options),
    t(`options.seals.${options.seals}`),
    t(options.deck_end === "empty" ? "options.deck_end.short" : "terms.refill"),
    t(options.takebacks ? "terms.takebacks" : "terms.no_takebacks"),
    t(options.rated ? "terms.rated" : "terms.unrated"),
  ];
  const ours = said(wanted);
  const ahead = headStartTerms(table).join(", ") || t("terms.no_head_start");
  const wish = headStartTerms({ options: wanted, players: [], status: "waiting", you: 0 }).join(", ");
  ours.push(wish || t("terms.no_head_start"));
  return [...said(table.options), ahead].flatMap((has, index) =>
    has === ours[index] ? [] : [[has, ours[index]]],
  );
}

/** A pace five times as slow or fast weighs as much as any other difference. @param {Api.ListedRoom[]} tables @param {Options} wanted */
export function nearest(tables, wanted) {
  /** @param {Api.ListedRoom} table */
  const distance = (table) =>
    differences(table, wanted).length + Math.abs(Math.log(pace(table.options) / pace(wanted))) / Math.log(5);
  // Nobody is offered a rated match who did not ask for one.
  return tables
    .filter(({ you, options }) => you === null && (wanted.rated || !options.rated))
    .sort((one, other) => distance(one) - distance(other))[0];
}

/** @param {Api.ListedRoom} table @param {Options} wanted */
export const differenceList = (table, wanted) =>
  h(
    "ul.differences",
    {},
    differences(table, wanted).map(([has, instead]) =>
      h("li", {}, h("b", {}, has), h("small", {}, t("nearest.instead", { terms: instead }))),
    ),
  );
