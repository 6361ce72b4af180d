// The slider through the round. Once the review is there, the graph of winning chances is its track.

import { shortName } from "../game/words.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { redraw } from "../ui/screen.js";
import { percent, turningPoints, work } from "./review.js";
import { scrubTo, spoken, stepTo } from "./steps.js";
import { length, opened, place } from "./study.js";

const ARROWS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
};

// The same query as in layouts.css. On a smaller screen the graph is in the review.
const roomy = matchMedia("(min-aspect-ratio: 6/5) and (min-width: 50em) and (min-height: 33.8em)");
roomy.addEventListener("change", redraw);

/** @param {number} step */
const across = (step) => step / Math.max(length(), 1);

/** Each player's share lies on their own side of the table. @param {Api.RoundReview} review */
function graph({ chances, moments }) {
  const far = chances.map((chance) => (place.near ? chance : 1 - chance));
  const line = far.map((share, step) => `${(100 * across(step)).toFixed(2)},${(100 * share).toFixed(1)}`);
  if (line.length === 1) line.push(`100,${100 * far[0]}`);
  /** @param {number} step */
  const dot = (step) => h("span.dot", { vars: { x: across(step), y: far[step] } });
  return [
    h(
      "svg.graph",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
      h("rect", { width: 100, height: 100, class: `seat-${1 - place.near}` }),
      h("polygon", { points: `0,100 ${line.join(" ")} 100,100`, class: `seat-${place.near}` }),
      h("path.even", { d: "M0 50H100" }),
      h("polyline", { points: line.join(" ") }),
    ),
    turningPoints(moments).map(({ move }) => dot(move)),
  ];
}

/** Above the graph, where it covers nothing. @param {Api.RoundReview} review */
function legend({ chances }) {
  const first = Math.round(100 * chances[place.step]) / 100;
  return h(
    "div.legend",
    {},
    h("b", {}, t("review.chances")),
    [place.near, 1 - place.near].map((seat) =>
      h(
        `span.share.seat-${seat}`,
        {},
        h("bdi.name", {}, shortName(opened.view, seat)),
        h("b", {}, percent(seat ? 1 - first : first)),
      ),
    ),
  );
}

export function timeline(withGraph = true) {
  const review = withGraph && work().review;
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = (event) => scrubTo(event.target.valueAsNumber);
  const slider = h(
    "div.slider",
    {},
    h("div.track", { class: !review && "plain" }, review && graph(review), h("span.cursor")),
    h("input", {
      type: "range",
      key: `${place.round}`,
      max: length(),
      value: place.step,
      "aria-label": t("replay.scrubber"),
      "aria-valuetext": spoken(),
      oninput,
    }),
  );
  return h("div.timeline", { vars: { at: across(place.step) } }, review && legend(review), slider);
}

/** @param {keyof typeof ARROWS} kind @param {number} step */
function arrow(kind, step) {
  const label = t(`replay.${kind}`);
  const stuck = step < 0 || step > length() || step === place.step;
  return h(
    `button.round.to-${kind}`,
    { "aria-label": label, title: label, "aria-disabled": stuck, onclick: () => stepTo(step) },
    h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ARROWS[kind] })),
  );
}

export const controls = () =>
  h(
    "div.action",
    {},
    arrow("first", 0),
    arrow("back", place.step - 1),
    timeline(roomy.matches),
    arrow("forward", place.step + 1),
    arrow("last", length()),
  );
