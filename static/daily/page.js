// /daily: today's deal before the try, and the ranking after it. With ?day=2026-12-25, that day's.

import { labelTab, page } from "../base/browser.js";
import { secondsUntil } from "../base/time.js";
import { api } from "../net/api.js";
import { asPlayer } from "../players/identity.js";
import { h } from "../ui/dom.js";
import { prepare } from "../ui/fetched-page.js";
import { poster } from "../ui/frame.js";
import { button } from "../ui/icons.js";
import { duration, language, signed, t } from "../ui/language.js";
import { portrait } from "../ui/pieces.js";
import { go, redraw, show } from "../ui/screen.js";
import { publicLink, shareButton, textBox } from "../ui/sharing.js";
import { spread } from "./spread.js";

const DAY_MS = 86_400_000;
const SOON_MS = 3000;

/** @type {Api.Day} */
let shown;
/** The player's try of the day before, whose review has opened since. @type {Api.OwnTry | null | undefined} */
let earlier;
let turning = false;

const dateOf = () =>
  new Intl.DateTimeFormat(language, { dateStyle: "long", timeZone: "UTC" }).format(new Date(shown.day));

async function sitDown() {
  await go(`/r/${(await asPlayer(() => api("POST", "/rooms/daily"))).id}`);
}

const offer = () => [
  h(
    "div.opponent",
    {},
    portrait(shown.bot),
    h("p", {}, t("daily.about", { name: t(`merchant.${shown.bot}`) })),
  ),
  button(t(shown.yours ? "daily.go_on" : "daily.play"), sitDown, undefined, "primary large"),
];

/** The line to share says how it went, and nothing of the cards. @param {number} margin @param {number} rank */
function result(margin, rank) {
  const place = t("daily.rank", { rank, total: shown.ranked });
  const line = t("daily.line", { date: dateOf(), margin: signed(margin), place });
  const link = publicLink("/daily");
  return [
    h("p.margin", {}, h("span.small", {}, t("daily.margin")), h("b", {}, signed(margin)), place),
    shown.ranked > 1 && spread(shown.margins, margin),
    textBox(`${line} ${link}`, t("daily.share"), shareButton(link, line)),
  ];
}

function standing() {
  const { yours, next_at, margins } = shown;
  if (next_at && yours?.status !== "finished") return offer();
  if (yours?.rank && yours.margin !== null) return result(yours.margin, yours.rank);
  return [
    h("p", {}, t(yours ? "daily.unranked" : "daily.absent")),
    margins.length > 0 && spread(margins, null),
  ];
}

/** @param {number} nextAt */
function countdown(nextAt) {
  const left = secondsUntil(nextAt);
  if (!left && !turning) {
    turning = true;
    // Asked again, since until the server has told the time, a device whose clock is fast would think the day over.
    setTimeout(() => {
      turning = false;
      if (!secondsUntil(nextAt)) location.reload();
    }, SOON_MS);
  }
  const time = duration(left < 60 ? left : left - (left % 60), 2);
  return h("p.small", {}, t(shown.yours?.status === "finished" ? "daily.opens" : "daily.closes", { time }));
}

/** @param {Api.OwnTry} own @param {string} label */
const review = ({ room }, label) => h("a.button", { href: `/replay/${room}` }, label);

function daily() {
  const { yours, next_at } = shown;
  labelTab(t("daily.title"));
  return poster(
    t("daily.title"),
    h("p.date", {}, dateOf()),
    standing(),
    next_at
      ? [countdown(next_at), earlier && review(earlier, t("daily.yesterday"))]
      : h(
          "div.buttons",
          {},
          yours && review(yours, t("daily.review")),
          h("a.button.second", { href: "/daily" }, t("daily.today")),
        ),
  );
}

export async function start() {
  const day = new URLSearchParams(location.search).get("day")?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  const answer = await prepare(api("GET", day ? `/daily?day=${day}` : "/daily"));
  if (!answer) return;
  shown = answer;
  show(daily);
  if (page.player === null || !shown.next_at) return;
  const before = new Date(Date.parse(shown.day) - DAY_MS).toISOString().slice(0, 10);
  earlier = (await api("GET", `/daily?day=${before}`).catch(() => null))?.yours;
  redraw();
}
