// The player's selection, and the one button that says what it would do.

import { countOf, endsRound, slotsTaken } from "../game/rules.js";
import {
  cardsOf,
  judge,
  NOTHING,
  pickedFor,
  stepSale,
  surviving,
  tapHand,
  tapHerd,
  tapMarket,
} from "../game/selection.js";
import { moveLabel, shortName } from "../game/words.js";
import { isCovered, listeners, myTurn, oneMoveOn, play, room } from "../live/room.js";
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { hold } from "../ui/taps.js";

let chosen = NOTHING;

/** The view, for modules that only run once the match has started. */
export const match = () => /** @type {Match} */ (room.view);
const cards = () => cardsOf(match().round, match().you ?? 0);

/** A move on its way shows as the cards that the server will take. */
export const picked = () => (room.pending ? pickedFor(cards(), room.pending.move) : chosen);
export const verdict = () => judge(cards(), picked());
export const canPick = () => room.view.status === "playing" && room.view.you !== null && !isCovered();

/** @param {Picked | null} next */
function pick(next) {
  if (!next || room.pending || !canPick()) return;
  chosen = next;
  if (room.health === "live") room.refusal = null;
}

export const tap = {
  /** @param {number} slot */
  market: (slot) => pick(tapMarket(cards(), chosen, slot)),
  /** @param {number} place */
  hand: (place) => pick(place < cards().hand.length ? tapHand(cards(), chosen, place) : null),
  herd: () => pick(tapHerd(cards(), chosen)),
  /** @param {number} step */
  step: (step) => pick(stepSale(cards(), chosen, step)),
  /** @param {Move} move */
  move: (move) => pick(pickedFor(cards(), move)),
  clear: () => pick(NOTHING),
};

const goButton = () => /** @type {HTMLElement | null} */ (document.querySelector(".go"));

export function confirm() {
  const { move } = verdict();
  if (move && myTurn() && !room.pending && !goButton()?.matches("[data-held]")) play(move);
}

export function camelsLeaving() {
  const { move } = verdict();
  return move?.kind === "exchange" ? countOf(move.give, "camel") : 0;
}

listeners.view.push((before, view) => {
  const { round, ply, you, status } = view;
  if (status !== "playing" || you !== before.you) chosen = NOTHING;
  if (!before.round || ply === before.ply) return;
  const last = oneMoveOn(before, view) ? round?.last : null;
  const { market } = before.round;
  const planned = chosen.market.length;
  chosen =
    last && last.seat !== you ? surviving(market, cards(), chosen, slotsTaken(market, last.move)) : NOTHING;
  // What is left of a plan may be another move, which the player has not seen yet.
  const button = chosen !== NOTHING && chosen.market.length !== planned && verdict().move && goButton();
  if (button) hold(button);
});

/** The button's words, and the smaller line under them. */
function wording() {
  const view = match();
  const { move, why, ...values } = verdict();
  const waiting = !myTurn() && t("action.waiting", { name: shortName(view, view.round.turn) });
  if (!move) return why === "why.nothing" && waiting ? [waiting, t("action.plan")] : [t(why, values), ""];
  const label = moveLabel(move, view.round);
  if (room.pending) return [label, t(room.slow ? "action.retrying" : "action.sending")];
  return [
    label,
    waiting || (endsRound(view.round, move, view.options.deck_end) ? t("action.ends_round") : ""),
  ];
}

export function actionBar() {
  const { move, why } = verdict();
  const [label, note] = wording();
  const ready = Boolean(move && myTurn() && !room.pending);
  const [fewer, more] = [-1, 1].map((step) => stepSale(cards(), picked(), step));
  const stepper = !room.pending && (fewer || more);
  const clearable = !room.pending && !stepper && why !== "why.nothing";
  return [
    stepper && iconButton("minus", t("action.fewer"), () => tap.step(-1), { "aria-disabled": !fewer }),
    h(
      "button.go",
      {
        class: [
          ready && "ready",
          ready && note && "final",
          room.pending && "pending",
          label.length > 44 && "wordy",
        ],
        "aria-disabled": !ready,
        onclick: confirm,
      },
      h("span", { "aria-live": why === "why.nothing" ? null : "polite" }, label),
      note && h("small", {}, note),
    ),
    stepper && iconButton("plus", t("action.more"), () => tap.step(1), { "aria-disabled": !more }),
    clearable && iconButton("close", t("action.clear"), tap.clear),
  ];
}
