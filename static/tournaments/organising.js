// The organiser's controls. Whatever cannot be undone is asked about first.

import { confirmFirst } from "../ui/confirm.js";
import { h } from "../ui/dom.js";
import { button, iconButton } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { openDialog } from "../ui/screen.js";
import { ask, cup, entrantName } from "./state.js";

const inCharge = () => cup.now.you.organiser && cup.now.status !== "finished";

/** @param {Api.Standing} row */
export function removeButton({ entrant, state }) {
  const name = entrantName(entrant);
  const remove = () =>
    confirmFirst("tournament.remove", () => ask(`entrants/${entrant}`, undefined, "DELETE"), { name });
  return inCharge() && state !== "removed" && iconButton("close", t("tournament.remove", { name }), remove);
}

/** @param {Api.PairingView} pairing */
export function decideButton({ room, board, entrants, outcome }) {
  const title = () => t("tournament.decide", { number: board });
  const open = () =>
    openDialog({
      holdMs: 400,
      title,
      body: (close) => [
        h("p", {}, t(cup.now.options.rated ? "tournament.decide.rated" : "tournament.decide.about")),
        h(
          "div.menu",
          {},
          [...entrants, null].map((winner) =>
            button(
              winner ? t("tournament.point_to", { name: entrantName(winner) }) : t("tournament.no_point"),
              () => ask("decisions", { room, winner }).then(close),
            ),
          ),
        ),
      ],
    });
  return inCharge() && !outcome && iconButton("flag", title(), open);
}

/** To start the tournament, or its next round. */
export function startButton() {
  const { status, you, round, by_hand, next_round_at } = cup.now;
  if (status === "open")
    return you.may_start && button(t("tournament.start"), () => ask("start"), undefined, "second large");
  const next = () => ask("rounds", { round: round + 1 });
  return (
    inCharge() &&
    by_hand &&
    next_round_at &&
    button(t("tournament.start_round", { number: round + 1 }), next, undefined, "second large")
  );
}

export const finishButton = () =>
  inCharge() &&
  cup.now.status === "playing" &&
  button(
    t("tournament.finish"),
    () => confirmFirst("tournament.finish", () => ask("finish")),
    undefined,
    "quiet",
  );
