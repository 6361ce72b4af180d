// Everyone's margins as a picture, with the player's own marked.

import { h } from "../ui/dom.js";
import { signed, t } from "../ui/language.js";

const BAND = 5;
/** Bands on each side of zero. Margins further out count in the outermost. */
const BANDS = 8;

/** @param {number} margin */
const bandOf = (margin) => BANDS + Math.max(-BANDS, Math.min(BANDS, Math.round(margin / BAND)));

/** @param {Api.MarginCount[]} margins From the lowest. @param {number | null} own */
export function spread(margins, own) {
  const counts = Array(2 * BANDS + 1).fill(0);
  for (const { margin, count } of margins) counts[bandOf(margin)] += count;
  const [least, most] = [margins[0], margins[margins.length - 1]].map(({ margin }) => signed(margin));
  return h(
    "figure.margins",
    {},
    h(
      "div.bands",
      { "aria-hidden": true },
      counts.map((count, band) =>
        h("span", {
          class: own !== null && band === bandOf(own) && "own",
          vars: { share: count / Math.max(...counts) },
          "data-word": t("lesson.you"),
        }),
      ),
    ),
    h(
      "div.axis",
      { "aria-hidden": true },
      [-1, -0.5, 0, 0.5, 1].map((step) => h("span", {}, signed(step * BAND * BANDS))),
    ),
    h("figcaption.small", {}, t("daily.range", { least, most })),
  );
}
