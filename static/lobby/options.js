// The options of the match being made: their fields, and what they mean for each kind of opponent.

import { stored } from "../base/browser.js";
import { allowance, NAMED_TIMES, PLAIN_OPTIONS, terms } from "../game/terms.js";
import { h } from "../ui/dom.js";
import { choice, toggle } from "../ui/fields.js";
import { duration, t } from "../ui/language.js";
import { lobby } from "./state.js";

const DAY = 86_400;
const LIMITS = [30, 60, 180, 600, DAY, 3 * DAY, 7 * DAY];
const BANKS = [60, 120, 180, 300, 600, 900, 1800, 3600, DAY, 7 * DAY];
const INCREMENTS = [0, 2, 5, 10, 15, 30, 60, 3600, DAY];
const HEAD_STARTS = [5, 10, 15, 20, 25, 30];

/** @type {Record<string, Partial<Options>>} */
const NAMED = { ...NAMED_TIMES, none: {} };

const { seals, deck_end, first, takebacks, move_seconds } = PLAIN_OPTIONS;
/** `ahead` is the host's head start, or below zero the guest's. */
const USUAL = {
  seals,
  deck_end,
  first,
  takebacks,
  move_seconds,
  public: false,
  rated: false,
  time: "",
  bank: 300,
  increment: 5,
  ahead: 0,
};
// Kept only in this tab and until they are used: a clock or a public table left over from last week would be a surprise.
const [chosen, choose] = stored("options", USUAL, "sessionStorage");
const [fold, keepFold] = stored("fold", { open: false }, "sessionStorage");
const openAtFirst = fold.open;

export function forgetOptions() {
  choose(USUAL);
  keepFold({ open: false });
}

/** The choice is offered only to a player with a handle. */
const isRated = () => chosen.rated && Boolean(lobby.me?.handle);

/** An earlier release stored only the limit. */
const timeChoice = () => chosen.time || (chosen.move_seconds ? "move" : "usual");

/** @param {boolean} strangers @returns {Partial<Options>} */
function timeControl(strangers) {
  const time = timeChoice();
  if (time === "bank") return { clock: { seconds: chosen.bank, increment: chosen.increment } };
  if (time === "move") return { move_seconds: chosen.move_seconds ?? 60 };
  // A stranger who walks away must not hold a match for ever.
  return NAMED[time] ?? (strangers ? NAMED.relaxed : NAMED.none);
}

/** @param {Partial<Options>} [opponent] Without it, the table is for whoever gets its link. @returns {Options & { daily: null, tournament: null }} */
export function optionsFor(opponent = { public: chosen.public }) {
  const { seals, deck_end } = chosen;
  const { first, takebacks, ahead } = isRated() ? USUAL : chosen;
  const head_start = [Math.max(ahead, 0), Math.max(-ahead, 0)];
  const options = {
    ...PLAIN_OPTIONS,
    seals,
    deck_end,
    first,
    takebacks,
    head_start,
    ...timeControl(Boolean(opponent.public)),
    ...opponent,
  };
  const unset = { daily: null, tournament: null };
  if (!isRated() || options.bot || options.one_device) {
    return { ...options, ...unset, no_show: allowance(options) ? "abort" : "forfeit" };
  }
  return { ...options, ...unset, rated: true, ...(!allowance(options) && NAMED_TIMES.relaxed) };
}

/** @template {keyof typeof USUAL} K @param {K} name @param {(typeof USUAL)[K][]} values @param {(value: (typeof USUAL)[K]) => string} [label] @param {(typeof USUAL)[K]} [now] */
const option = (name, values, label = (value) => t(`options.${name}.${value}`), now = chosen[name]) => ({
  ...choice(
    t(`options.${name}`),
    values.map((value) => [value, label(value)]),
    now,
    (value) => choose({ [name]: value }),
  ),
  props: { key: name },
});

/** @param {number} ahead */
const headStartLabel = (ahead) =>
  t(`options.ahead.${ahead > 0 ? "me" : ahead ? "opponent" : "none"}`, { rupees: Math.abs(ahead) });

export function optionFields() {
  /** @param {{ target: HTMLDetailsElement }} event */
  const ontoggle = (event) => keepFold({ open: event.target.open });
  const [options, time] = [optionsFor(), timeChoice()];
  const depends = time === "usual" && !options.public && !options.rated ? t("terms.usual") : undefined;
  const summary = terms({ options, players: [], status: "waiting", you: 0 }, depends);
  return h(
    "details",
    { open: openAtFirst, ontoggle },
    h("summary", {}, h("b", {}, t("options.title")), " ", h("small", {}, summary.join(" · "))),
    h(
      "div.fields",
      {},
      lobby.me?.handle && toggle(t("terms.rated"), options.rated, (on) => choose({ rated: on })),
      options.rated && h("p.small", {}, t("options.rated_note")),
      option("seals", [2, 1]),
      option("time", ["usual", ...Object.keys(NAMED), "bank", "move"], undefined, time),
      time === "move" &&
        option("move_seconds", LIMITS, (seconds) => duration(seconds ?? 0), options.move_seconds),
      time === "bank" && [option("bank", BANKS, duration), option("increment", INCREMENTS, duration)],
      allowance(options) && !options.rated && h("p.small", {}, t("options.limit_note")),
      !options.rated && [
        option("first", ["random", "me", "opponent"]),
        option("ahead", [0, ...HEAD_STARTS.map((rupees) => -rupees), ...HEAD_STARTS], headStartLabel),
      ],
      option("deck_end", ["refill", "empty"]),
      !options.rated && toggle(t("options.takebacks"), chosen.takebacks, (on) => choose({ takebacks: on })),
      toggle(t("options.public"), chosen.public, (on) => choose({ public: on })),
      (options.takebacks || options.head_start.some(Boolean)) && h("p.small", {}, t("options.uncounted")),
    ),
  );
}
