// What only some matches need. Each part is loaded when the room first calls for it.

import { allowance } from "../game/terms.js";
import { listeners, room } from "../live/room.js";
import { load, redraw } from "../ui/screen.js";

/**
 * @typedef {object} Part
 * @property {() => Child} [note] For the line under the last move, before any tip.
 * @property {() => Child} [tool] For the bar.
 * @property {() => Child} [action] In place of the move's button.
 * @property {() => Child} [afterMatch] For the last score sheet.
 * @property {(entry: (key: string, open: () => unknown, icon: "clock") => Child) => Child} [menuEntry]
 */

/** @type {Part[]} */
export const parts = [];

/** @type {Map<() => Promise<Part>, (view: View) => unknown>} */
const wanted = new Map()
  .set(
    () => import("./cover.js"),
    (/** @type {View} */ { options }) => options.one_device,
  )
  .set(
    () => import("./takebacks.js"),
    (/** @type {View} */ { options }) => options.takebacks,
  )
  .set(
    () => import("./recall.js"),
    (/** @type {View} */ { options }) => options.bot,
  )
  .set(
    () => import("./next-merchant.js"),
    (/** @type {View} */ { options, winner }) => options.bot && !options.daily && winner === 0,
  )
  .set(
    () => import("./rating-change.js"),
    (/** @type {View} */ { options, winner }) => options.rated && winner !== null,
  )
  .set(
    () => import("./tournament.js"),
    (/** @type {View} */ { options }) => options.tournament,
  )
  .set(() => import("./call-off.js"), mayFallSilent);

/** Until both have moved, a match can simply be aborted. @param {View} view */
function mayFallSilent({ options, status, both_moved, call_off_at }) {
  const { bot, one_device } = options;
  return call_off_at || (both_moved && status === "playing" && !(bot || one_device || allowance(options)));
}

function loadWanted() {
  for (const [importing, isWanted] of wanted) {
    if (room.view.you === null || !isWanted(room.view)) continue;
    wanted.delete(importing);
    load(importing).then(
      (part) => {
        parts.push(part);
        redraw();
      },
      () => wanted.set(importing, isWanted),
    );
  }
}

export function followParts() {
  listeners.view.push(loadWanted);
  loadWanted();
}
