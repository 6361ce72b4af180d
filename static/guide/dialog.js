// The rules over a table.

import { asset } from "../base/browser.js";
import { fetchStrings, language, t } from "../ui/language.js";
import { load, openDialog } from "../ui/screen.js";

await new Promise((onload, onerror) => {
  const sheet = { rel: "stylesheet", href: asset("guide/all.css"), onload, onerror };
  document.head.append(Object.assign(document.createElement("link"), sheet));
});

export async function openRules() {
  const rules = await load(() => fetchStrings(language, "rules.json"));
  openDialog({ kind: "reading", title: () => t("rules.title"), body: () => rules });
}
