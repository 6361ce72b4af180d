// One round of Jaipur. It changes the round in place, as boardgame.io's moves do.

/**
 * @typedef {{ cards: string[], bonus: number[][] }} Deal
 * @typedef {{ kind: "take", good: string } | { kind: "camels" } | { kind: "sell", good: string, count: number }
 *   | { kind: "exchange", take: string[], give: string[] }} Move
 * @typedef {{ hand: string[], known: string[], herd: number, goods: number[],
 *   bonus: { cards: number, value: number }[] }} Trader
 * @typedef {{ first: number, turn: number, market: string[], deck: string[], tokens: Record<string, number[]>,
 *   bonus: number[][], discards: Record<string, number>, exchanges: number,
 *   last: { seat: number, move: Move } | null, seats: Trader[] }} Round
 * @typedef {"illegal" | "tokens" | "deck" | "stalled" | null} Outcome Null if the round goes on.
 */

const HAND_LIMIT = 7;
const PRECIOUS = ["diamond", "gold", "silver"];

/** @param {Deal} deal @param {number} first @returns {Round} */
export function startRound({ cards, bonus }, first) {
  return {
    first,
    turn: first,
    market: ["camel", "camel", "camel", ...cards.slice(10, 12)],
    deck: cards.slice(12),
    tokens: {
      diamond: [7, 7, 5, 5, 5],
      gold: [6, 6, 5, 5, 5],
      silver: [5, 5, 5, 5, 5],
      cloth: [5, 3, 3, 2, 2, 1, 1],
      spice: [5, 3, 3, 2, 2, 1, 1],
      leather: [4, 3, 2, 1, 1, 1, 1, 1, 1],
    },
    bonus: bonus.map((pile) => [...pile]),
    discards: {},
    exchanges: 0,
    last: null,
    seats: [cards.slice(0, 5), cards.slice(5, 10)].map((dealt) => {
      const hand = dealt.filter(isGood);
      return { hand, known: [], herd: 5 - hand.length, goods: [], bonus: [] };
    }),
  };
}

/** An illegal move changes nothing. @param {Round} round @param {Move} move @returns {Outcome} */
export function play(round, move) {
  const seat = round.turn;
  const outcome = carryOut(round, round.seats[seat], move);
  if (outcome === "illegal") return outcome;
  round.turn = 1 - seat;
  round.last = { seat, move };
  round.exchanges = move.kind === "exchange" ? round.exchanges + 1 : 0;
  return round.exchanges >= 40 ? "stalled" : outcome;
}

/** @param {Trader[]} seats */
export function score(seats) {
  const camelToken = larger(seats.map(({ herd }) => herd));
  const scores = seats.map(({ goods, bonus }, seat) =>
    [...goods, ...bonus.map(({ value }) => value)].reduce((a, b) => a + b, seat === camelToken ? 5 : 0),
  );
  const winner =
    larger(scores) ??
    larger(seats.map(({ bonus }) => bonus.length)) ??
    larger(seats.map(({ goods }) => goods.length));
  return { scores, winner, camelToken };
}

/** @param {Round} round @param {Trader} trader @param {Move} move @returns {Outcome} */
function carryOut(round, trader, move) {
  switch (move?.kind) {
    case "take":
      return take(round, trader, move.good);
    case "camels":
      return takeCamels(round, trader);
    case "exchange":
      return exchange(round, trader, move.take, move.give);
    case "sell":
      return sell(round, trader, move.good, move.count);
    default:
      return "illegal";
  }
}

/** @param {Round} round @param {Trader} trader @param {string} good @returns {Outcome} */
function take(round, trader, good) {
  const market = without(round.market, [good]);
  if (!isGood(good) || market.length === 5 || trader.hand.length >= HAND_LIMIT) return "illegal";
  trader.hand.push(good);
  trader.known.push(good);
  return refill(round, market);
}

/** @param {Round} round @param {Trader} trader @returns {Outcome} */
function takeCamels(round, trader) {
  const market = round.market.filter(isGood);
  if (market.length === 5) return "illegal";
  trader.herd += 5 - market.length;
  return refill(round, market);
}

/** @param {Round} round @param {string[]} market @returns {Outcome} */
function refill(round, market) {
  // One copy: a splice would shift each card of the deck through immer's proxy.
  const deck = round.deck.slice();
  round.market = [...market, ...deck.splice(0, 5 - market.length)];
  round.deck = deck;
  return round.market.length < 5 ? "deck" : null;
}

/** @param {Round} round @param {Trader} trader @param {string[]} taken @param {string[]} given @returns {Outcome} */
function exchange(round, trader, taken, given) {
  if (!Array.isArray(taken) || !Array.isArray(given)) return "illegal";
  const goods = given.filter(isGood);
  const camels = given.length - goods.length;
  const market = without(round.market, taken);
  const hand = without(trader.hand, goods);
  const legal =
    taken.length >= 2 &&
    taken.length === given.length &&
    taken.every((card) => isGood(card) && !given.includes(card)) &&
    market.length + taken.length === 5 &&
    hand.length + goods.length === trader.hand.length &&
    camels <= trader.herd &&
    hand.length + taken.length <= HAND_LIMIT;
  if (!legal) return "illegal";
  round.market = [...market, ...given];
  trader.hand = [...hand, ...taken];
  trader.known = [...without(trader.known, goods), ...taken];
  trader.herd -= camels;
  return null;
}

/** @param {Round} round @param {Trader} trader @param {string} good @param {number} count @returns {Outcome} */
function sell(round, trader, good, count) {
  const held = trader.hand.filter((card) => card === good);
  if (!Number.isInteger(count) || count < (PRECIOUS.includes(good) ? 2 : 1) || count > held.length) {
    return "illegal";
  }
  const stack = round.tokens[good].slice();
  trader.hand = without(trader.hand, held.slice(0, count));
  trader.known = without(trader.known, held.slice(0, count));
  trader.goods.push(...stack.splice(0, count));
  round.tokens[good] = stack;
  round.discards[good] = (round.discards[good] ?? 0) + count;
  const cards = Math.min(count, 5);
  const value = round.bonus[cards - 3]?.shift();
  if (value) trader.bonus.push({ cards, value });
  const ranOut = !stack.length && Object.values(round.tokens).filter((left) => !left.length).length >= 3;
  return ranOut ? "tokens" : null;
}

/** @param {string} card */
function isGood(card) {
  return card !== "camel";
}

/** `cards` less one copy of each of `gone` that it has. @param {string[]} cards @param {string[]} gone */
function without(cards, gone) {
  const left = cards.slice();
  for (const card of gone) {
    if (left.includes(card)) left.splice(left.indexOf(card), 1);
  }
  return left;
}

/** @param {number[]} both */
function larger([first, second]) {
  return first === second ? null : Number(second > first);
}
