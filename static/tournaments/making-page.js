// /tournaments: making one, and going back to one's own.

import { labelTab, page } from "../base/browser.js";
import { NAMED_TIMES } from "../game/terms.js";
import { api } from "../net/api.js";
import { asPlayer, nameField } from "../players/identity.js";
import { h } from "../ui/dom.js";
import { prepare } from "../ui/fetched-page.js";
import { choice, segments, toggle } from "../ui/fields.js";
import { frame } from "../ui/frame.js";
import { duration, t } from "../ui/language.js";
import { go, show } from "../ui/screen.js";
import { tournamentRow } from "./row.js";

const TIMES = { ...NAMED_TIMES, day: { move_seconds: 86_400 } };
const FORMATS = /** @type {const} */ (["round_robin", "swiss"]);
const ROUNDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12];

const plan = {
  name: "",
  format: /** @type {(typeof FORMATS)[number]} */ ("round_robin"),
  rounds: 4,
  seals: 1,
  time: /** @type {keyof typeof TIMES} */ ("relaxed"),
  rated: false,
  by_hand: false,
  bots: false,
};

/** @template {keyof typeof plan} K @param {K} name */
const setting = (name) => (/** @type {(typeof plan)[K]} */ value) => {
  plan[name] = value;
};

async function make() {
  const { name, seals, time, rated, ...rest } = plan;
  const body = {
    ...rest,
    name: name.trim() || t("tournament.usual_name"),
    options: { seals, rated, ...TIMES[time] },
  };
  await go(`/t/${(await asPlayer(() => api("POST", "/tournaments", body))).id}`);
}

function form() {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = (event) => setting("name")(event.target.value);
  const name = { value: plan.name, placeholder: t("tournament.usual_name"), dir: "auto", oninput };
  /** @type {[keyof typeof TIMES, string][]} */
  const times = [
    ["quick", t("options.time.quick")],
    ["relaxed", t("options.time.relaxed")],
    ["day", t("options.per_move", { time: duration(TIMES.day.move_seconds) })],
    ["days", t("options.per_move", { time: duration(TIMES.days.move_seconds) })],
  ];
  return h(
    "form.sheet",
    { onsubmit: make, "aria-label": t("tournament.new") },
    h("h2", {}, t("tournament.new")),
    h("p", {}, t("tournament.pitch")),
    h("label.name-field", {}, h("span", {}, t("tournament.name")), h("input", name)),
    page.player === null && nameField(),
    segments(
      t("tournament.format"),
      FORMATS.map((each) => [each, t(`tournament.${each}`)]),
      plan.format,
      setting("format"),
    ),
    h("p.small", {}, t(`tournament.${plan.format}.about`)),
    h(
      "div.fields",
      {},
      h(
        "div",
        {},
        plan.format === "swiss" &&
          choice(
            t("tournament.rounds"),
            ROUNDS.map((count) => [count, String(count)]),
            plan.rounds,
            setting("rounds"),
          ),
      ),
      choice(
        t("options.seals"),
        [1, 2].map((count) => [count, t(`options.seals.${count}`)]),
        plan.seals,
        setting("seals"),
      ),
      choice(t("options.time"), times, plan.time, setting("time")),
      toggle(t("tournament.by_hand"), plan.by_hand, setting("by_hand")),
      toggle(t("tournament.rated"), plan.rated, setting("rated")),
      toggle(t("tournament.bots"), plan.bots, setting("bots")),
    ),
    h("button.button.primary.large", {}, t("tournament.make")),
  );
}

export async function start() {
  const asking = page.player === null ? Promise.resolve({ tournaments: [] }) : api("GET", "/me/tournaments");
  const own = (await prepare(asking))?.tournaments;
  if (!own) return;
  show(() => {
    const title = t("tournament.yours");
    const list = h(
      "section.sheet",
      { "aria-label": title },
      h("h2", {}, title),
      h("ul.rows", {}, own.map(tournamentRow)),
    );
    labelTab(t("tournament.title"));
    return frame(
      "wide",
      h("h1", {}, t("tournament.title")),
      own.length ? h("div.side-by-side", {}, form(), list) : form(),
    );
  });
}
