import { shortName } from "../game/words.js";
import { room } from "../live/room.js";
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { t } from "../ui/language.js";

/** For a note that names the other seat. */
export const rival = () => ({ name: shortName(room.view, 1 - (room.view.you ?? 0)) });

/** A note under the last move. @param {string} kind @param {Child} text @param {(() => unknown) | null} dismiss @param {Child} [offer] */
export const slip = (kind, text, dismiss, offer) =>
  h(
    `div.note.${kind}`,
    { role: dismiss ? "note" : "status" },
    h("p", {}, text),
    offer,
    dismiss && iconButton("close", t("dismiss"), dismiss),
  );
