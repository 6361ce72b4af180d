// Taking over a position of the replay, against the computer.

import { stored } from "../base/browser.js";
import { levelPicker } from "../ladder/merchants.js";
import { api } from "../net/api.js";
import { asPlayer } from "../players/identity.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/icons.js";
import { t } from "../ui/language.js";
import { go, openDialog } from "../ui/screen.js";
import { name, place, positionAt } from "./study.js";

const [last, keep] = stored("start", { level: /** @type {Level} */ ("easy") });

async function playOn() {
  const body = { ...positionAt(), seat: place.near, bot: last.level };
  await go(`/r/${(await asPlayer(() => api("POST", "/rooms/play-on", body))).id}`);
}

export function offerPlayOn() {
  openDialog({
    title: () => t("play_on.title"),
    body: () => [
      h("p", {}, t("play_on.about", { name: name(place.near), number: place.step + 1 })),
      levelPicker(last.level, (level) => keep({ level })),
      button(t("play_on.start"), playOn, undefined, "primary large"),
    ],
  });
}
