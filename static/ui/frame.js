// The header and footer of every page but the table.

import { asset, page } from "../base/browser.js";
import { h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { t } from "./language.js";
import { art } from "./pieces.js";
import { load } from "./screen.js";

/** @type {{ settings(): Promise<{ openSettings(): unknown }>, account(): Promise<{ openAccount(): unknown }> }} */
let dialogs;

/** The features that these belong to use the frame, so it cannot import them. @param {typeof dialogs} imports */
export function provideDialogs(imports) {
  dialogs = imports;
}

export const openSettings = async () => (await load(dialogs.settings)).openSettings();
export const openAccount = async () => (await load(dialogs.account)).openAccount();

const whoPlays = () =>
  page.name !== null &&
  h(
    "button.bar-link.me",
    { "aria-label": t("account.playing_as", { name: page.name }), onclick: openAccount },
    icon("person"),
    h("bdi", { translate: "no" }, page.name),
  );

/** @param {string} kind A class for `main`. @param {Child[]} content */
export const frame = (kind, ...content) =>
  h(
    "div.frame",
    {},
    h(
      "header.bar",
      {},
      h("a.brand", { href: "/" }, art("logo"), "Jaipur"),
      h("a.bar-link", { href: "/rules" }, icon("book"), h("span", {}, t("rules.title"))),
      whoPlays(),
      iconButton("settings", t("settings.title"), openSettings),
    ),
    h("main", { class: kind }, content),
    h(
      "footer",
      {},
      h("p", {}, t("credit")),
      h("a", { href: "/tournaments" }, t("tournament.title")),
      h("a", { href: "/replay" }, t("home.open_record")),
      h("a", { href: "/privacy" }, t("privacy.title")),
    ),
  );

export const skyline = () => h("img.skyline", { src: asset("art/bazaar.svg"), alt: "" });

/** A page with one thing to say, on a sheet under the skyline. @param {string} title @param {Child[]} content */
export const poster = (title, ...content) =>
  frame("poster", h("div.hero", {}, skyline()), h("div.sheet", {}, h("h1", {}, title), content));

export const homeLink = () => h("a.button", { href: "/" }, icon("home"), t("to_home"));
