import { labelTab } from "../base/browser.js";
import { h } from "../ui/dom.js";
import { frame } from "../ui/frame.js";
import { t } from "../ui/language.js";
import { show } from "../ui/screen.js";
import { rules } from "./rules.js";

export const start = () =>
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
