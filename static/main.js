// Every address is a page of its own. The server says which one this is, and preloads its modules.

import { watchTray } from "./alerts/tray.js";
import { page } from "./base/browser.js";
import { provideDialogs } from "./ui/frame.js";
import { chooseLanguage } from "./ui/language.js";
import { load } from "./ui/screen.js";

/** @type {Record<PageData["page"], () => Promise<{ start(): unknown }>>} */
const PAGES = {
  home: () => import("./lobby/page.js"),
  room: () => import("./play/page.js"),
  rules: () => import("./guide/page.js"),
  learn: () => import("./lesson/page.js"),
  ladder: () => import("./ladder/page.js"),
  puzzles: () => import("./puzzles/page.js"),
  daily: () => import("./daily/page.js"),
  leaderboard: () => import("./ratings/page.js"),
  statistics: () => import("./statistics/page.js"),
  history: () => import("./statistics/history-page.js"),
  tournaments: () => import("./tournaments/making-page.js"),
  tournament: () => import("./tournaments/page.js"),
  privacy: () => import("./guide/privacy-page.js"),
  link: () => import("./players/link-page.js"),
  signIn: () => import("./players/sign-in-page.js"),
  profile: () => import("./friends/profile-page.js"),
  replay: () => import("./study/page.js"),
  problem: () => import("./ui/problem-page.js"),
};

provideDialogs({
  settings: () => import("./settings/dialog.js"),
  account: () => import("./players/account.js"),
});
// Some browsers keep a page for Back even under `no-store`, and by then someone else may be playing here.
// While the server is away, the old page is of more use than the browser's error.
addEventListener("pageshow", async ({ persisted }) => {
  if (persisted && (await fetch("/healthz").catch(() => null))?.ok) location.reload();
});
watchTray();
const [module] = await load(() => Promise.all([PAGES[page.page](), chooseLanguage()]));
await module.start();
