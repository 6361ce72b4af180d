"""axe-core, run in both themes."""

import pytest

from tests.support.server import ROOT

_AXE = ROOT / "node_modules/axe-core/axe.min.js"

# axe gives no verdict on text over a picture, so the faint lattice and the sky are taken away for it.
_AUDIT = """async () => {
  const plain = new CSSStyleSheet();
  plain.replaceSync("body, .table-page, .market, .hero { background-image: none } "
    + ".market::before { display: none }");
  document.adoptedStyleSheets = [plain];
  const found = [];
  for (const theme of ["light", "dark"]) {
    document.documentElement.dataset.theme = theme;
    const only = theme === "light" ? { rules: { "target-size": { enabled: true } } }
      : { runOnly: ["color-contrast", "link-in-text-block"] };
    const { violations } = await axe.run({ ...only, resultTypes: ["violations"], preload: false });
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${theme} ${id} ${node.target} ${node.failureSummary}`));
    }
  }
  return found;
}"""


def violations(page):
    if not _AXE.exists():
        pytest.skip("needs axe-core: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text("utf-8"))
    return page.evaluate(_AUDIT)
