// Opponents, as tallies name them.

import { botName, markedName } from "../game/words.js";

/** @param {Pick<Api.Tally, "name" | "is_bot" | "bot">} rival */
export const rivalName = (rival) => (rival.bot ? botName(rival.bot) : markedName(rival));
