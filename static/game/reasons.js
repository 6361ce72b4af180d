// Why one move is better than another, in words.

import { hasWords, t } from "../ui/language.js";
import { some } from "./words.js";

/** @param {(code: string) => string} key Of a mistake's words, or of those for the move that avoids it. @param {Api.Reason | null} reason */
export function reasonWords(key, reason) {
  if (!reason || !hasWords(key(reason.code))) return t(key("none"));
  const { code, good, count = 0 } = reason;
  const name = good ? t(`card.${good}`) : "";
  return t(key(code), { count, name, cards: some(good ?? "camel", count || 1) });
}
