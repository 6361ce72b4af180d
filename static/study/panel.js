// The review and the move list: beside the table on a wide screen, otherwise in a dialog.

import { told } from "../game/words.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/icons.js";
import { explain, t } from "../ui/language.js";
import { openDialog, redraw } from "../ui/screen.js";
import { findings } from "./findings.js";
import { drop, mistakeAt, percent, requestReview, work } from "./review.js";
import { stepTo } from "./steps.js";
import { ending, endName, length, opened, place, round } from "./study.js";
import { timeline } from "./timeline.js";
import { upcoming } from "./upcoming.js";

/** @typedef {import("./findings.js").Visit} Visit */

// The same query as in layouts.css.
const wide = matchMedia("(min-width: 68.75em) and (min-height: 33.8em) and (min-aspect-ratio: 3/2)");
wide.addEventListener("change", redraw);
const TABS = { review: "review.title", moves: "panel.moves", deck: "market.deck" };
/** @type {keyof typeof TABS} */
let tab = "review";

export const sidePanel = () =>
  wide.matches && h("section.side", { "aria-label": t("review.panel") }, panel(stepTo));

export function panelButton() {
  const { review, done, failure } = work();
  const label =
    review || failure ? t("review.title") : `${t("review.title")} ${percent(done / (length() || 1))}`;
  return !wide.matches && button(label, openPanel, undefined, review ? "primary" : undefined);
}

export function openPanel() {
  if (wide.matches) return;
  openDialog({
    kind: "panel review",
    title: () => t("round", { number: place.round }),
    body: (close) =>
      panel((step, better) => {
        close();
        stepTo(step, better);
      }, close),
  });
  centreCurrentMove();
}

const centreCurrentMove = () =>
  document.querySelector(".steps [aria-current]")?.scrollIntoView({ block: "center" });

/** @param {Visit} visit */
function panel(visit, leave = () => {}) {
  const tabs = /** @type {(typeof tab)[]} */ (Object.keys(TABS)).map((key) => {
    const onclick = () => {
      tab = key;
      redraw();
      centreCurrentMove();
    };
    return h("button", { "aria-pressed": key === tab, onclick }, t(TABS[key]));
  });
  const props = { key: tab, tabindex: 0, role: "group", "aria-label": t(TABS[tab]) };
  return [
    h("div.tabs", {}, tabs),
    h(
      "div.scroll",
      props,
      tab === "review" ? reviewTab(visit, leave) : tab === "moves" ? moves(visit) : upcoming(),
    ),
  ];
}

/** @param {Visit} visit @param {() => void} leave */
function reviewTab(visit, leave) {
  const { review, done, failure } = work();
  if (failure) {
    const retry = failure !== "too_long_to_review" && button(t("retry"), () => void requestReview());
    return h("div.pending", {}, h("b", {}, t("review.failed")), h("p", {}, explain(failure)), retry);
  }
  if (!review) {
    const total = length();
    const words = done
      ? t("review.progress", { number: Math.min(done + 1, total), total })
      : t("review.queued");
    return h(
      "div.pending",
      {},
      h("b", {}, words),
      h("progress", { max: total || 1, value: done, "aria-label": t("review.title") }),
      h("p.small", {}, t("review.meanwhile")),
    );
  }
  return findings(review, visit, !wide.matches && timeline(), leave);
}

/** @param {Visit} visit */
function moves(visit) {
  const lines = round().positions.map((_, step, positions) => {
    const next = positions[step + 1]?.last;
    const mistake = mistakeAt(step);
    const here = step === place.step;
    return h(
      "li",
      {},
      h(
        "button",
        {
          class: next?.seat === place.near && "own",
          "aria-current": here ? "step" : null,
          onclick: () => visit(step),
        },
        h("small", {}, next && step + 1),
        h("span", {}, next ? told(opened.view, next, positions[step + 1]) : `${endName()}. ${ending()}`),
        mistake && h("span.cost", {}, drop(mistake)),
      ),
    );
  });
  return h("ol.steps", {}, lines);
}
