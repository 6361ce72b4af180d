// Opening a table that is kept for one player.

import { api } from "../net/api.js";
import { asPlayer } from "../players/identity.js";
import { confirmFirst } from "../ui/confirm.js";
import { go } from "../ui/screen.js";

/** @param {string} against A friend's id, or "@handle". @param {boolean} rated */
export async function challenge(against, rated) {
  const view = await asPlayer(() => api("POST", "/rooms", { against, rated }));
  await go(`/r/${view.id}`);
}

/** @param {string} who As for a challenge. @param {string} name @param {() => unknown} then */
export const confirmBlock = (who, name, then) =>
  confirmFirst("block", () => api("PUT", `/me/blocks/${who}`).then(then), { name });
