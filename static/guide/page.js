// /rules/CODE. The rules come with the page, from app/web/pages/rulebook.py; this adds the bar's controls.

import { page } from "../base/browser.js";
import { frame } from "../ui/frame.js";
import { language } from "../ui/language.js";
import { show } from "../ui/screen.js";

export function start() {
  const rules = /** @type {Element} */ (document.querySelector("main > .sheet"));
  const [read, focused] = [scrollY, document.activeElement];
  let leaving = false;
  show(() => {
    if (language !== page.written && !leaving) location.replace(`/rules/${language}`);
    leaving = language !== page.written;
    return frame("reading");
  });
  document.querySelector("main")?.append(rules);
  scrollTo(0, read);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
