// The header and footer of every page but the table.

import { asset, page } from "../base/browser.js";
import { h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { t } from "./language.js";
import { art } from "./pieces.js";
import { load, openAccount, openSettings } from "./screen.js";

export const menuButton = () =>
  iconButton("menu", t("menu.title"), async () => (await load(() => import("./navigation.js"))).openMenu());

const whoPlays = () =>
  page.name !== null &&
  h(
    "button.bar-link.me",
    { "aria-label": t("account.playing_as", { name: page.name }), onclick: openAccount },
    icon("person"),
    h("bdi", { translate: "no" }, page.name),
  );

export const barControls = () => [
  whoPlays(),
  iconButton("settings", t("settings.title"), openSettings),
  menuButton(),
];

/** @param {string} kind A class for `main`. @param {Child[]} content */
export const frame = (kind, ...content) =>
  h(
    "div.frame",
    {},
    h("header.bar", {}, h("a.brand", { href: "/" }, art("logo"), "Jaipur"), barControls()),
    h("main", { class: kind }, content),
    h("footer", {}, h("p", {}, t("credit")), h("a", { href: "/privacy" }, t("privacy.title"))),
  );

export const skyline = () => h("img.skyline", { src: asset("art/bazaar.svg"), alt: "" });

/** A page with one thing to say, on a sheet under the skyline. @param {string} title @param {Child[]} content */
export const poster = (title, ...content) =>
  frame("poster", h("div.hero", {}, skyline()), h("div.sheet", {}, h("h1", {}, title), content));

export const homeLink = () => h("a.button", { href: "/" }, icon("home"), t("to_home"));
