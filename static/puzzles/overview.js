// /puzzles: how far the player has come with each difficulty, and where to go on.

import { labelTab } from "../base/browser.js";
import { h } from "../ui/dom.js";
import { poster } from "../ui/frame.js";
import { labelled, t } from "../ui/language.js";
import { DIFFICULTIES, untried } from "./progress.js";

/** @param {import("./progress.js").Progress} progress */
export function overview(progress) {
  const { numbers, solved, missed } = progress;
  const open = DIFFICULTIES.find((each) => untried(progress, numbers[each]).length);
  /** @param {(typeof DIFFICULTIES)[number]} difficulty */
  function line(difficulty) {
    const [all, name] = [numbers[difficulty], t(`level.${difficulty}`)];
    const [done, [next]] = [all.filter((number) => solved.includes(number)).length, untried(progress, all)];
    const words = t(next === all[0] ? "puzzle.start" : "puzzle.go_on");
    const link = { href: `/puzzles/${next}`, class: difficulty === open && "primary" };
    return h(
      "li",
      {},
      h(
        "div.about",
        {},
        h("b", {}, name),
        h("small", {}, t("puzzle.solved", { done, total: all.length })),
        h("div.meter", { vars: { share: done / all.length } }),
      ),
      next && h("a.button", { ...link, "aria-label": labelled(words, name) }, words),
    );
  }
  labelTab(t("puzzle.title"));
  return poster(
    t("puzzle.title"),
    h("p", {}, t("puzzle.about")),
    h("ul.rows.difficulties", {}, DIFFICULTIES.map(line)),
    missed.length > 0 &&
      h("a.button", { href: `/puzzles/${missed[0]}` }, t("puzzle.missed", { count: missed.length })),
  );
}
