// When a round or the match ends: which scores to show, the rematch, and the ways on from there.

import { ceremony, roundVerdict, scoreSheet } from "../board/scoring.js";
import { leaveFor } from "../chat/chat.js";
import { outcome } from "../game/words.js";
import { listeners, memory, patience, remember, room } from "../live/room.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { announce, openDialog, redraw } from "../ui/screen.js";
import { play } from "../ui/sound.js";
import { isTyping, pauseInTyping } from "../ui/typing.js";
import { match } from "./action.js";
import { clock } from "./clock.js";
import { afterFinale } from "./finale.js";
import { history } from "./history.js";
import { askForRivalry, matchEnd } from "./match-end.js";
import { parts } from "./parts.js";
import { rematchButton, rematchNote } from "./rematch.js";
import { checkShuffles, shuffleLine } from "./witness.js";

/** A player who was reaching for a card needs this long to notice the sheet and stop. */
const SURPRISE_MS = 800;

/** @type {(() => void) | undefined} */
let closeShown;

/** Opens beside a match in play, so that a clock cannot run out unseen. @param {number} number */
export function reviewLink(number) {
  const { id, status, options } = room.view;
  if (options.daily) return null; // its own page offers the review, once the day is over
  const props = { href: `/replay/${id}?round=${number}`, target: status === "playing" && "_blank" };
  return h("a.button.quiet", props, t("result.review", { number }));
}

/** The action bar of a spectator, or of a finished match. */
export function afterPlay() {
  const { status, options } = room.view;
  if (status === "playing")
    return options.tournament ? rematchButton() : h("a.button", { href: "/" }, t("watch.own_match"));
  return [button(t("result.show"), () => openResult()), rematchButton()];
}

/** The latest round's scoring, or how the match was cut short. @param {() => void} [then] @param {number} [holdMs] */
function openResult(then, holdMs) {
  const { results, status, end, called_off } = match();
  const number = results.length;
  const over = status === "finished";
  const scored = !over || end === "seals" || called_off === "dead_heat";
  const reviews = Array.from({ length: over ? match().round.number : number }, (_, index) => index + 1);
  const ended = reviews.length;
  checkShuffles(ended);
  if (over) askForRivalry();
  closeShown?.();
  closeShown = openDialog({
    kind: over ? "result over" : "result",
    holdMs,
    title: () => (over ? outcome(match()) : t("result.title", { number })),
    body: (close) => [
      over &&
        h(
          "div.outcome",
          {},
          matchEnd(match()),
          parts.map((part) => part.afterMatch?.()),
          rematchNote(),
        ),
      over ? scored && scoreSheet(match(), number) : ceremony(match(), number),
      h(
        "div.buttons.onward",
        {},
        over
          ? [h("a.button", { href: "/" }, t("to_home")), rematchButton()]
          : h("button.button.primary", { onclick: close }, t("result.next"), clock()),
      ),
      match().ply > 0 &&
        !match().options.daily &&
        h("div.buttons", {}, (over ? reviews : [number]).map(reviewLink)),
      shuffleLine(ended),
    ],
    closed() {
      remember({ scoresSeen: Math.max(number, memory.scoresSeen), endSeen: over || memory.endSeen });
      if (room.view.status === "playing") then?.();
    },
  });
}

/** @param {() => void} deal Runs when the player turns to the next round. */
export function followEndings(deal) {
  async function interrupt() {
    await afterFinale();
    if (isTyping()) await pauseInTyping(patience());
    openResult(deal, SURPRISE_MS);
  }
  const view = match();
  const hasMoved = history.some(
    ({ round, seat }) => round === view.round.number && (seat === view.you || view.options.one_device),
  );
  const missedScore = view.results.length > memory.scoresSeen && !hasMoved;
  if (view.you !== null && (view.status === "finished" ? !memory.endSeen : missedScore)) interrupt();
  redraw();

  listeners.drawn.push((before, after) => {
    const scored = after.results.length > before.results.length;
    if (scored || (after.status === "finished" && before.status !== "finished")) {
      interrupt();
      if (scored) announce(roundVerdict(after, after.results.length));
      const winner = scored ? after.results.at(-1)?.winner : after.winner;
      const glad = after.you === null || after.options.one_device || winner === after.you;
      // When the seal is stamped.
      if (winner !== null)
        afterFinale().then(() => play(glad ? "won" : "lost", after.status === "finished" ? 0 : 2.4));
    }
    if (after.rematch_asked.length > before.rematch_asked.length) play("chat");
    if (after.rematch && !before.rematch && after.you !== null) leaveFor(after.rematch);
  });
}
