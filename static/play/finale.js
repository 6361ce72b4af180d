// A round's last move is played on the table before its score is shown, though the server has dealt the next.

import { sleep } from "../base/time.js";
import { faceDown, slotsTaken } from "../game/rules.js";
import { listeners, oneMoveOn, room } from "../live/room.js";
import { redraw } from "../ui/screen.js";

const SHOWN_MS = 1900;

let over = Promise.resolve();
export const afterFinale = () => over;

/** What was secret stays so, for the score sheet to turn over. @param {Round} before @param {Result} result @param {Api.LastMove} last @returns {Round} */
function lastPosition(before, { market, seats }, last) {
  const { move, seat } = last;
  const drawn = move.kind === "exchange" ? 0 : slotsTaken(before.market, move).length;
  const won = seats[seat].bonus[before.seats[seat].bonus.length];
  return {
    ...before,
    last,
    market: market.filter((card) => card !== null),
    vacant: market.flatMap((card, slot) => (card ? [] : [slot])),
    deck: Math.max(before.deck - drawn, 0),
    exchanges: move.kind === "exchange" ? before.exchanges + 1 : 0,
    tokens: {
      ...before.tokens,
      ...(move.kind === "sell" && { [move.good]: before.tokens[move.good].slice(move.count) }),
    },
    bonus: { ...before.bonus, ...(won && { [won.cards]: before.bonus[won.cards] - 1 }) },
    seats: seats.map((trader, number) => (before.seats[number].hand ? trader : faceDown(trader))),
  };
}

listeners.view.push((before, view) => {
  const result = view.results[before.results.length];
  if (!result?.last || !before.round || !oneMoveOn(before, view) || document.hidden) return;
  room.finale = {
    round: lastPosition(before.round, result, result.last),
    near: before.you ?? 0,
    ply: view.ply,
  };
  over = sleep(SHOWN_MS).then(() => {
    room.finale = null;
    redraw();
  });
});
