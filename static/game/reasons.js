// Why one move is better than another, in words. They need `loadMoreWords`.

import { hasWords, t } from "../ui/language.js";
import { some } from "./words.js";

/** @param {"reason" | "hint"} kind Of a mistake, or for the move that avoids it. @param {Api.Reason | null} reason */
export function reasonWords(kind, reason) {
  if (!reason || !hasWords(`${kind}.${reason.code}`)) return t(`${kind}.none`);
  const { code, good, count = 0 } = reason;
  const name = good ? t(`card.${good}`) : "";
  return t(`${kind}.${code}`, { count, name, cards: some(good ?? "camel", count || 1) });
}
