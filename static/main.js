// Every address is a page of its own. The server says which one this is, and preloads its modules.

import { page } from "./player/browser.js";
import { chooseLanguage } from "./ui/language.js";
import { load } from "./ui/screen.js";

/** @type {Record<PageData["page"], () => Promise<{ start(): unknown }>>} */
const PAGES = {
  home: () => import("./home/page.js"),
  room: () => import("./room/page.js"),
  rules: () => import("./guide/page.js"),
  link: () => import("./player/link-page.js"),
  replay: () => import("./replay/page.js"),
  problem: () => import("./ui/problem-page.js"),
};

const [module] = await load(() => Promise.all([PAGES[page.page](), chooseLanguage()]));
await module.start();
