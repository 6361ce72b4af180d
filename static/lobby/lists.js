// Saved matches, open tables and tallies.

import { secondsUntil } from "../base/time.js";
import { terms } from "../game/terms.js";
import { botName, isYou, markedName, nameOf } from "../game/words.js";
import { api } from "../net/api.js";
import { apartRows } from "../players/apart.js";
import { asPlayer } from "../players/identity.js";
import { openLink, recoveryOffer } from "../players/links.js";
import { h } from "../ui/dom.js";
import { button, iconButton } from "../ui/icons.js";
import { ago, duration, t, timeLeft } from "../ui/language.js";
import { art } from "../ui/pieces.js";
import { row, section } from "../ui/rows.js";
import { go } from "../ui/screen.js";
import { lobby, othersTables, refresh, refreshQuietly, showMore } from "./state.js";

/** @param {Api.ListedRoom} room */
function stateOf(room) {
  if (room.status === "waiting") return room.challenge ? "challenged" : "waiting";
  if (room.options.one_device) return room.status === "playing" ? "shared" : "over";
  if (room.status === "playing") return room.your_turn ? "yours" : "theirs";
  if (room.rematch_offered) return "rematch";
  if (room.rematch_wanted) return "offered";
  if (room.options.daily && room.winner === null) return "over";
  return room.winner === null ? "aborted" : room.winner === room.you ? "won" : "lost";
}

/** @param {Api.ListedRoom} room */
function title(room) {
  if (room.options.one_device) return `${nameOf(room, 0)} – ${nameOf(room, 1)}`;
  if (room.options.daily) return t("daily.title");
  if (room.players.length > 1) return nameOf(room, 1 - (room.you ?? 0));
  return room.challenge ? markedName(room.challenge) : t("matches.no_opponent");
}

/** What the cross on a row does. @param {Api.ListedRoom} room @param {string} name */
function wayOut({ id, status, challenge, rematch_offered, rematch_wanted }, name) {
  /** @param {string} key @param {string} method @param {string} path */
  const cross = (key, method, path) =>
    iconButton("close", t(key, { name }), () => api(method, path).then(refresh), { key });
  if (status === "waiting")
    return cross(challenge ? "challenge.withdraw" : "wait.cancel", "POST", `/rooms/${id}/abort`);
  if (rematch_offered || rematch_wanted) {
    return cross(rematch_offered ? "matches.decline" : "matches.withdraw", "DELETE", `/rooms/${id}/rematch`);
  }
  return status === "finished" && cross("matches.hide", "DELETE", `/me/rooms/${id}`);
}

/** @param {Api.ListedRoom} room */
function matchRow(room) {
  const { id, players, deadline, call_off_at } = room;
  const you = isYou(room, 1) ? 1 : 0;
  const [state, name] = [stateOf(room), title(room)];
  const left = deadline
    ? timeLeft(secondsUntil(deadline))
    : call_off_at && t("matches.call_off", { time: duration(secondsUntil(call_off_at), 1) });
  const score = players.length > 1 && `${players[you].seals} : ${players[1 - you].seals}`;
  return h(
    "li",
    { key: id, class: `is-${state}` },
    h(
      "a",
      { href: `/r/${id}` },
      h(
        "div.about",
        {},
        h("bdi.name", {}, name),
        h(
          "small",
          {},
          h("span.state", {}, t(`matches.${state}`)),
          " ",
          h("span.age", {}, left || ago(room.updated_at)),
        ),
      ),
      score && h("span.standing", {}, art("seal"), h("span.unseen", {}, t("matches.seals")), score),
    ),
    wayOut(room, name),
  );
}

/** One's own offer of a rematch stands with what is still open. @param {Api.ListedRoom} room */
const isSettled = (room) =>
  Number(room.status === "finished" && !room.rematch_offered && !room.rematch_wanted);

export const matchList = () =>
  lobby.matches.length > 0 &&
  section(
    "matches",
    h(
      "ul.rows",
      {},
      [...lobby.matches].sort((one, other) => isSettled(one) - isSettled(other)).map(matchRow),
    ),
    lobby.more && button(t("matches.more"), showMore),
  );

export const waysBack = () =>
  lobby.matches.length > 0 &&
  h(
    "section.sheet",
    { "aria-label": t("links.device") },
    !lobby.me?.elsewhere && recoveryOffer(refreshQuietly),
    button(t("links.device"), () => openLink("device"), "phone", "quiet"),
  );

/** @param {Api.ListedRoom} room */
function tableRow(room) {
  const join = () => asPlayer(() => api("POST", `/rooms/${room.id}/join`)).then(() => go(`/r/${room.id}`));
  return row(room.id, nameOf(room, 0), terms(room).join(" · "), button(t("invite.join"), join));
}

export function tableList() {
  const tables = othersTables();
  return section(
    "tables",
    tables.length ? h("ul.rows", {}, tables.map(tableRow)) : h("p.small", {}, t("tables.none")),
    h("p.small.headcount", {}, lobby.here > 0 && t("here", { count: lobby.here })),
  );
}

export const apartList = () =>
  Boolean(lobby.me?.apart.length) && section("apart", apartRows(lobby.me?.apart ?? []));

/** Against the computer: the score against a person stands beside them among the friends. */
export function tallyList() {
  const rows = lobby.tallies.map(
    ({ bot, won, lost }) =>
      bot &&
      row(
        bot,
        botName(bot),
        null,
        h("a.score", { href: `/history?opponent=${bot}` }, t("tallies.line", { won, lost })),
      ),
  );
  return rows.some(Boolean) && section("tallies", h("ul.rows", {}, rows));
}
