// Starting a page that has its own styles and words, and asks the server before it can draw.

import { loadMoreWords } from "./language.js";
import { start as showProblem } from "./problem-page.js";
import { load } from "./screen.js";
import { loadStyles } from "./styles.js";

/** Gives the answer, or else shows why there is none and gives null. @template T @param {string} styles @param {Promise<T>} asking @param {() => Promise<void>} [loadWords] */
export async function prepare(styles, asking, loadWords = loadMoreWords) {
  try {
    const [answer] = await Promise.all([asking, load(() => Promise.all([loadStyles(styles), loadWords()]))]);
    return answer;
  } catch (error) {
    showProblem(/** @type {{ code?: string }} */ (error).code ?? "unexpected");
    return null;
  }
}
