// At a tournament's table: back to the standings when the match ends, or on to the next table when that is ready.

import { listeners, room } from "../live/room.js";
import { follow, newTable, noteTable } from "../tournaments/following.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/icons.js";
import { loadClubWords, t } from "../ui/language.js";
import { go, redraw } from "../ui/screen.js";
import { isTyping } from "../ui/typing.js";

/** To read the score in. The next table's clock allows for it. */
const SECONDS = 12;
const id = room.view.options.tournament ?? "";

/** @type {Api.TournamentView | undefined} */
let tournament;
/** Seconds until the page moves on, or 0 if it is not about to. */
let left = 0;

function toNewTable() {
  const table = tournament && !left && newTable(tournament);
  if (table && table !== room.view.id) go(`/r/${table}`);
  return table;
}

function tick() {
  if (!left) return;
  if (--left) setTimeout(tick, 1000);
  else if (!toNewTable() && !isTyping()) go(`/t/${id}`);
  redraw();
}

const watchTournament = () =>
  follow(id, (news) => {
    tournament = news;
    toNewTable();
  });

await loadClubWords();
if (room.view.status === "playing") noteTable(id, room.view.id);
else watchTournament();
listeners.view.push((before, { status }) => {
  if (status !== "finished" || before.status === "finished") return;
  left = SECONDS + 1;
  tick();
  watchTournament();
});

function stay() {
  left = 0;
}

/** Not a slip, which a screen reader would read out every second. */
export const note = () =>
  left > 0 &&
  h(
    "div.note.said",
    { role: "timer" },
    h("p", {}, t("tournament.leaving", { count: left })),
    button(t("tournament.stay"), stay),
  );
export const afterMatch = note;
