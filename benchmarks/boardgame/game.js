// A match of Jaipur as a boardgame.io game. Its view tells a player what ours does, and no more.
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { play, score, startRound } from "./rules.js";

/** @import { Deal, Move, Round, Trader } from "./rules.js" */
/** @typedef {{ ply: number, seals: number[], round: Round, results: object[] }} Match */

/** @param {Deal} deal */
export function jaipur(deal) {
  /** @param {{ G: Match }} state */
  const inTurn = ({ G }) => G.round.turn;

  /** @param {{ G: Match }} state @param {Move} move */
  function move({ G }, move) {
    const end = play(G.round, move);
    if (end === "illegal") return INVALID_MOVE;
    G.ply += 1;
    if (!end) return;
    const { first, last, seats } = G.round;
    const result = score(seats);
    G.results.push({ ...result, end, last, seats });
    if (result.winner !== null) G.seals[result.winner] += 1;
    if (!G.seals.includes(2)) G.round = startRound(deal, 1 - (result.winner ?? first));
  }

  return {
    name: "jaipur",
    minPlayers: 2,
    maxPlayers: 2,
    /** @returns {Match} */
    setup: () => ({ ply: 0, seals: [0, 0], round: startRound(deal, 0), results: [] }),
    // The client cannot play ahead of the server, since it does not know the deck.
    moves: { play: { move, client: false } },
    turn: { minMoves: 1, maxMoves: 1, order: { first: inTurn, next: inTurn } },
    /** @param {{ G: Match }} state */
    endIf: ({ G }) => (G.seals.includes(2) ? { winner: G.seals.indexOf(2) } : undefined),
    playerView,
  };
}

/** @param {{ G: Match, playerID: string | null }} state */
function playerView({ G, playerID }) {
  const { deck, bonus, seats } = G.round;
  const shown = seats.map((trader, seat) =>
    G.seals.includes(2) || String(seat) === playerID ? trader : faceDown(trader),
  );
  const round = { ...G.round, deck: deck.length, bonus: bonus.map((pile) => pile.length), seats: shown };
  return { ...G, round };
}

/** @param {Trader} trader */
function faceDown(trader) {
  return { ...trader, hand: trader.hand.length, bonus: trader.bonus.map(({ cards }) => ({ cards })) };
}
