// Starting a match: one click, with the options folded away.

import { stored } from "../base/browser.js";
import { nameOf } from "../game/words.js";
import { api, Problem } from "../net/api.js";
import { differenceList, differences, nearest } from "../play/nearest.js";
import { asPlayer, nameField, ownName } from "../players/identity.js";
import { h } from "../ui/dom.js";
import { segments } from "../ui/fields.js";
import { button } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { go, openDialog } from "../ui/screen.js";
import { forgetOptions, optionFields, optionsFor } from "./options.js";
import { othersTables } from "./state.js";

/** An installed page has no address bar, and on an iPhone no link opens in it. */
const installed =
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);

const [last, keep] = stored("start", { level: /** @type {Level} */ ("easy"), companion: "" });

/** @param {string} path @param {Api.RoomOptions} [body] */
async function open(path, body) {
  const view = await asPlayer(() => api("POST", path, body));
  addEventListener("pagehide", forgetOptions, { once: true });
  await go(`/r/${view.id}`);
}

/** @param {string} against A friend's id. */
export const challengeFriend = (against) => open("/rooms", { ...optionsFor({}), against });
const playFriend = () => open("/rooms", optionsFor());
const playComputer = () => open("/rooms", optionsFor({ bot: last.level }));

/** Pairing cannot give one side a head start, so a table with one is simply opened. @param {ReturnType<typeof optionsFor>} options */
function pairOrWait(options) {
  const { seals, deck_end, move_seconds, clock, no_show, takebacks, rated, head_start } = options;
  if (head_start.some(Boolean)) return open("/rooms", options);
  return open("/rooms/play-anyone", { seals, deck_end, move_seconds, clock, no_show, takebacks, rated });
}

function playAnyone() {
  const options = optionsFor({ public: true });
  const table = nearest(othersTables(), options);
  if (!table) return pairOrWait(options);
  const join = () => open(`/rooms/${table.id}/join`);
  if (!differences(table, options).length) {
    return join().catch((error) =>
      error instanceof Problem && error.status === 409 ? pairOrWait(options) : Promise.reject(error),
    );
  }
  openDialog({
    title: () => t("home.anyone"),
    body: () => [
      h("p", {}, t("nearest.differs", { name: nameOf(table, 0) })),
      differenceList(table, options),
      h(
        "div.buttons",
        {},
        button(t("nearest.own"), () => pairOrWait(options)),
        button(t("nearest.join"), join, undefined, "primary"),
      ),
    ],
  });
}

function shareDevice() {
  const usual = [ownName(), last.companion || t("one_device.guest")];
  const typed = [...usual];
  function onsubmit() {
    const names = typed.map((name, seat) => name.trim() || usual[seat]);
    keep({ companion: typed[1].trim() === t("one_device.guest") ? "" : typed[1].trim() });
    return open("/rooms", { ...optionsFor({ one_device: true }), names });
  }
  /** @param {number} seat */
  const field = (seat) => {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = (event) => {
      typed[seat] = event.target.value;
    };
    const input = h("input", { value: typed[seat], placeholder: usual[seat], dir: "auto", oninput });
    return h("label.name-field", {}, h("span", {}, t("one_device.seat", { number: seat + 1 })), input);
  };
  openDialog({
    title: () => t("one_device.title"),
    body: () =>
      h(
        "form.stack",
        { onsubmit },
        h("p", {}, t("one_device.about")),
        [0, 1].map(field),
        h("button.button.primary.large", {}, t("one_device.start")),
      ),
  });
}

export function starter() {
  /** @type {[Level, string][]} */
  const levels = /** @type {const} */ (["easy", "medium", "hard"]).map((level) => [
    level,
    t(`level.${level}`),
  ]);
  return h(
    "section.sheet.starter",
    { "aria-label": t("home.start") },
    nameField(),
    button(t("home.friend"), playFriend, undefined, "primary large"),
    h(
      "div.computer",
      {},
      button(t("home.computer"), playComputer, undefined, "second large"),
      segments(t("level"), levels, last.level, (level) => keep({ level })),
    ),
    h("div.buttons", {}, button(t("home.anyone"), playAnyone), button(t("one_device.title"), shareDevice)),
    installed && h("a.button", { href: "/sign-in?link" }, t("home.open_link")),
    optionFields(),
  );
}
