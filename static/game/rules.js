// What the page works out for itself, to label and to warn. The server decides what is legal.

/** @type {Good[]} */
export const GOODS = ["diamond", "gold", "silver", "cloth", "spice", "leather"];
/** @type {Card[]} */
export const CARDS = [...GOODS, "camel"];
export const COPIES = { diamond: 6, gold: 6, silver: 6, cloth: 8, spice: 8, leather: 10, camel: 11 };
/** The least and the most in each bonus pile. @type {Record<number, number[]>} */
export const BONUS_RANGE = { 3: [1, 3], 4: [4, 6], 5: [8, 10] };
export const HAND_LIMIT = 7;
export const CAMEL_TOKEN = 5;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {(Card | null)[]} cards @param {Card} card */
export const countOf = (cards, card) => cards.filter((other) => other === card).length;

/** @param {Card} good */
export const smallestSale = (good) => (CARDS.indexOf(good) < 3 ? 2 : 1);

/** @param {Round} round */
export const emptyStacks = (round) => GOODS.filter((good) => !round.tokens[good].length).length;

/** The five market slots; one is null only when the deck ran out. @param {Round} round */
export function slots(round) {
  /** @type {(Card | null)[]} */
  const cards = [...round.market];
  for (const slot of round.vacant) cards.splice(slot, 0, null);
  return cards;
}

/** Where `wanted` lie among `cards`, the left of two equals first. @param {(Card | null)[]} cards @param {Card[]} wanted */
export function placesOf(cards, wanted) {
  const left = [...cards];
  for (const card of wanted) left[left.indexOf(card)] = null;
  return cards.flatMap((card, place) => (card === left[place] ? [] : [place]));
}

/** The market slots that `move` empties. @param {Card[]} market @param {Move} move */
export function slotsTaken(market, move) {
  if (move.kind === "sell") return [];
  if (move.kind === "camels") return market.flatMap((card, slot) => (card === "camel" ? [slot] : []));
  return placesOf(market, move.kind === "take" ? [move.good] : move.take);
}

/** @param {Round} round @param {Good} good @param {number} count */
export const earnings = (round, good, count) => ({
  rupees: sum(round.tokens[good].slice(0, count)),
  bonus: count >= 3 && round.bonus[Math.min(count, 5)] > 0,
});

/** The least and the most that a seat's tokens are worth, without the camel token. @param {Api.SeatView} seat */
export const scoreRange = (seat) =>
  [0, 1].map((end) =>
    sum([seat.head_start, ...seat.goods, ...seat.bonus.map((b) => b.value ?? BONUS_RANGE[b.cards][end])]),
  );

/** @param {Round} round @param {Move} move @param {Options["deck_end"]} deckEnd */
export function endsRound(round, move, deckEnd) {
  if (move.kind === "exchange") return round.exchanges >= 39;
  if (move.kind === "sell") {
    const left = round.tokens[move.good].length;
    return left > 0 && left <= move.count && emptyStacks(round) >= 2;
  }
  return round.deck - slotsTaken(round.market, move).length < (deckEnd === "empty" ? 1 : 0);
}

/** A hand and its bonus values as the other player sees them. @param {Api.SeatView} trader @returns {Api.SeatView} */
export const faceDown = (trader) => ({
  ...trader,
  hand: null,
  bonus: trader.bonus.map(({ cards }) => ({ cards, value: null })),
});
