import { labelTab } from "../base/browser.js";
import { h } from "../ui/dom.js";
import { frame } from "../ui/frame.js";
import { loadMoreWords, t } from "../ui/language.js";
import { load, show } from "../ui/screen.js";
import { rules } from "./rules.js";

export async function start() {
  await load(loadMoreWords);
  show(() => {
    labelTab(t("rules.title"));
    const play = h("a.button.primary.large", { href: "/" }, t("rules.play"));
    return frame(
      "reading",
      h(
        "div.sheet",
        {},
        h("h1", {}, t("rules.title")),
        h("a.button", { href: "/learn" }, t("home.lesson")),
        rules(),
        play,
      ),
    );
  });
}
