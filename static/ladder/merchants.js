// Sitting down with one of the computer's merchants.

import { api } from "../net/api.js";
import { asPlayer } from "../players/identity.js";
import { segments } from "../ui/fields.js";
import { t } from "../ui/language.js";
import { go } from "../ui/screen.js";

/** @param {Level} bot */
export async function playMerchant(bot) {
  await go(`/r/${(await asPlayer(() => api("POST", "/rooms", { bot }))).id}`);
}

/** The three levels that have a plain name. @param {Level} chosen @param {(level: Level) => unknown} choose */
export const levelPicker = (chosen, choose) =>
  segments(
    t("level"),
    /** @type {Level[]} */ (["easy", "medium", "hard"]).map((level) => [level, t(`level.${level}`)]),
    chosen,
    choose,
  );
