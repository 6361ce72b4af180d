// There are no modes: taps change the selection, and `judge` says what it would do.

import { CARDS, HAND_LIMIT, placesOf, slotsTaken, smallestSale } from "./rules.js";

/** @typedef {{ market: Card[], hand: Card[], herd: number }} Cards What one player can pick from. */
/** @typedef {{ move: Move, why?: undefined } | { move?: undefined, why: string, count?: number }} Verdict */

/** @type {Picked} */
export const NOTHING = { market: [], hand: [], herd: false };

/** @param {Round} round @param {number} seat @returns {Cards} */
export const cardsOf = ({ market, seats }, seat) => ({
  market,
  hand: seats[seat].hand ?? [],
  herd: seats[seat].herd,
});

/** @param {number[]} places @param {number} place */
const toggled = (places, place) =>
  places.includes(place) ? places.filter((other) => other !== place) : [...places, place];

/** @param {Cards} cards @param {Picked} picked */
const hasCamels = (cards, picked) => cards.market[picked.market[0]] === "camel";

/** @param {Cards} cards @param {Picked} picked @param {number} slot @returns {Picked} */
export function tapMarket(cards, picked, slot) {
  if (cards.market[slot] === "camel") {
    return hasCamels(cards, picked) ? NOTHING : pickedFor(cards, { kind: "camels" });
  }
  if (hasCamels(cards, picked)) return { ...NOTHING, market: [slot] };
  return { ...picked, market: toggled(picked.market, slot) };
}

/** @param {Cards} cards @param {Picked} picked @param {number} place @returns {Picked} */
export function tapHand(cards, picked, place) {
  const exchanging = picked.herd || (picked.market.length > 0 && !hasCamels(cards, picked));
  if (exchanging) return { ...picked, hand: toggled(picked.hand, place) };
  if (picked.hand.includes(place)) return NOTHING;
  return {
    ...NOTHING,
    hand: cards.hand.flatMap((card, other) => (card === cards.hand[place] ? [other] : [])),
  };
}

/** @param {Cards} cards @param {Picked} picked @returns {Picked} */
export const tapHerd = (cards, picked) => ({
  ...(hasCamels(cards, picked) ? NOTHING : picked),
  herd: !picked.herd,
});

/** A sale of `step` more cards, or null if there is no such sale. @param {Cards} cards @param {Picked} picked @param {number} step */
export function stepSale(cards, picked, step) {
  const { move } = judge(cards, picked);
  if (move?.kind !== "sell") return null;
  const count = move.count + step;
  const stepped = pickedFor(cards, { ...move, count });
  return stepped.hand.length === count && count >= smallestSale(move.good) ? stepped : null;
}

/** The selection that makes `move`, with the very cards that the server will take. @param {Cards} cards @param {Move} move @returns {Picked} */
export function pickedFor(cards, move) {
  const given =
    move.kind === "sell" ? Array(move.count).fill(move.good) : move.kind === "exchange" ? move.give : [];
  return { market: slotsTaken(cards.market, move), hand: placesOf(cards.hand, given), herd: false };
}

/** What is left of a selection once the slots `gone` have changed. @param {Card[]} before @param {Cards} cards @param {Picked} picked @param {number[]} gone @returns {Picked} */
export function surviving(before, cards, picked, gone) {
  const market = picked.market.filter((slot) => !gone.includes(slot) && before[slot] === cards.market[slot]);
  const left = { ...picked, market };
  return hasCamels(cards, left) ? pickedFor(cards, { kind: "camels" }) : left;
}

/** The move that a selection makes, or the key of the string that says why it makes none. @param {Cards} cards @param {Picked} picked @returns {Verdict} */
export function judge(cards, picked) {
  if (hasCamels(cards, picked)) return { move: { kind: "camels" } };
  const take = CARDS.flatMap((card) =>
    picked.market.map((slot) => cards.market[slot]).filter((c) => c === card),
  );
  const give = cards.hand.filter((_, place) => picked.hand.includes(place));
  const room = HAND_LIMIT - cards.hand.length;
  if (!take.length) {
    if (picked.herd) return { why: "why.herd" };
    if (!give.length) return { why: "why.nothing" };
    if (new Set(give).size > 1) return { why: "why.one_good" };
    const good = /** @type {Good} */ (give[0]);
    if (give.length < smallestSale(good)) return { why: `why.pair.${good}` };
    return { move: { kind: "sell", good, count: give.length } };
  }
  if (take.length === 1 && !give.length && !picked.herd) {
    return room ? { move: { kind: "take", good: take[0] } } : { why: "why.hand_full" };
  }
  if (take.some((card) => give.includes(card))) return { why: "why.same_good" };
  if (take.length === 1) return { why: "why.two" };
  const camels = take.length - give.length;
  if (camels < 0) return { why: "why.take_more", count: -camels };
  const short = camels - Math.min(cards.herd, room);
  if (short > 0) return { why: room < cards.herd ? "why.no_room" : "why.give_more", count: short };
  return { move: { kind: "exchange", take, give: [...give, ...Array(camels).fill("camel")] } };
}
