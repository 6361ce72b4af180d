// The countdown. Only the server calls time.

import { COUNTDOWN, secondsUntil } from "../base/time.js";
import { botAt } from "../game/words.js";
import { myTurn, room } from "../live/room.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { duration, language, timeLeft } from "../ui/language.js";
import { announce } from "../ui/screen.js";
import { play } from "../ui/sound.js";

const warned = new Set();

/** Of the seat in turn. A bank stands still while its player may read a score sheet. */
function secondsLeft() {
  const { deadline, clocks, round } = room.view;
  if (deadline === null || !round) return null;
  return Math.min(secondsUntil(deadline), clocks ? Math.floor(clocks[round.turn] / 1000) : Infinity);
}

/** The last sixth of a move's limit or tenth of a bank, and at least ten seconds. @param {number} left */
function isShort(left) {
  const { clock, move_seconds } = room.view.options;
  return left <= Math.max(10, clock ? clock.seconds / 10 : (move_seconds ?? 0) / 6);
}

/** @param {number} left */
function face(left) {
  if (left < COUNTDOWN) return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (innerWidth > 420) return duration(left, 2, "narrow");
  // A phone has room for one unit, and "1d" would hide most of a second day.
  return Math.floor(left / 3600).toLocaleString(language, {
    style: "unit",
    unit: "hour",
    unitDisplay: "narrow",
  });
}

/** @param {number} left @param {boolean} running */
const dial = (left, running) =>
  h(
    "span.clock",
    {
      role: "timer",
      class: running ? isShort(left) && "short" : "resting",
      "aria-label": timeLeft(left),
      translate: "no",
    },
    icon("clock"),
    face(left),
  );

export function clock() {
  const left = secondsLeft();
  return left === null ? null : dial(left, true);
}

/** Both banks, or with a limit for each move the clock of the seat in turn. The computer is never charged. */
export function seatClocks() {
  const { view } = room;
  return [0, 1].map(
    (seat) =>
      !botAt(view, seat) &&
      ((view.round?.turn === seat && clock()) ||
        (view.clocks && dial(Math.floor(view.clocks[seat] / 1000), false))),
  );
}

setInterval(() => {
  const left = secondsLeft();
  const { clocks, round, ply } = room.view;
  // A low bank stays low, so it warns once a round.
  const occasion = clocks && round ? round.number * 2 + round.turn : ply;
  if (left !== null && myTurn() && isShort(left) && !warned.has(occasion)) {
    warned.add(occasion);
    announce(timeLeft(left));
    play("hurry");
  }
}, 500);
