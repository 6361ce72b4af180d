// Sitting down with one of the computer's merchants.

import { api } from "../net/api.js";
import { asPlayer } from "../players/identity.js";
import { go } from "../ui/screen.js";

/** @param {Level} bot */
export async function playMerchant(bot) {
  await go(`/r/${(await asPlayer(() => api("POST", "/rooms", { bot }))).id}`);
}
