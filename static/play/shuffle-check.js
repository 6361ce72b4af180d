// Checks a finished round's record against what this browser saw of it.

import { sha256 } from "../base/sha256.js";
import { path } from "../live/room.js";
import { api } from "../net/api.js";

/** @param {number} number @param {import("./witness.js").Seen} seen */
export async function holds(number, { commitment, hands, places }) {
  /** @type {Api.Record} */
  const record = await api("GET", `${path}/record`);
  const { salt, cards, bonus } = record.rounds[number - 1];
  /** @type {Record<string, (Card | number)[]>} */
  const lists = { cards, ...bonus };
  const dealt = Object.entries(hands).every(
    ([seat, hand]) =>
      String([...hand].sort()) ===
      String(
        cards
          .slice(5 * Number(seat))
          .slice(0, 5)
          .sort(),
      ),
  );
  const drawn = Object.entries(places).every(([place, piece]) => {
    const [list, under] = place.split(" ");
    return lists[list].at(-1 - Number(under)) === piece;
  });
  return dealt && drawn && sha256([salt, cards, bonus[3], bonus[4], bonus[5]].join(":")) === commitment;
}
