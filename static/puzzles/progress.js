// Which puzzles there are, and which the player has answered.

import { page } from "../base/browser.js";
import { api } from "../net/api.js";

/** @typedef {Api.Answered & Pick<Api.Puzzles, "numbers">} Progress */

export const DIFFICULTIES = /** @type {const} */ (["easy", "medium", "hard"]);

/** @returns {Promise<Progress>} */
export async function readProgress() {
  const [{ numbers }, answered] = await Promise.all([
    api("GET", "/puzzles"),
    page.player === null ? { solved: [], missed: [] } : api("GET", "/me/puzzles"),
  ]);
  return { numbers, ...answered };
}

/** @param {Progress} progress @param {number[]} numbers */
export const untried = ({ solved, missed }, numbers) =>
  numbers.filter((number) => !solved.includes(number) && !missed.includes(number));

/** Whoever went back to a missed puzzle goes on to the next missed one. @param {Progress} progress @param {number} number */
export function following(progress, number) {
  const { missed, numbers } = progress;
  const fresh = untried(
    progress,
    DIFFICULTIES.flatMap((each) => numbers[each]),
  );
  return (missed.includes(number) ? missed : fresh).find((each) => each > number);
}
