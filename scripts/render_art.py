"""Render the app icons and the link preview in static/art from the SVGs beside them.

Run `python scripts/render_art.py` after changing the art. It needs Chromium and ImageMagick on PATH.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Browser, sync_playwright

ART = Path(__file__).resolve().parent.parent / "static" / "art"
FAN = ("leather", "spice", "cloth", "camel", "silver", "gold", "diamond")


def drawing(name: str) -> str:
    return (ART / name).read_text(encoding="utf-8")


def icon() -> str:
    """A launcher may crop to the central circle of 80%, so the arch stays inside it."""
    return f"""<svg viewBox="0 0 100 100"><rect width="100" height="100" fill="#b8434a"/>
        <svg x="16" y="15" width="68" height="68">{drawing("icon.svg")}</svg></svg>"""


def preview() -> str:
    """The name over the bazaar, with a hand of cards in front."""
    cards = "".join(
        f"""<g transform="translate(600 1856) rotate({(place - len(FAN) // 2) * 5})">
            <use href="#card-{card}" x="-75" y="-1500" width="150" height="210"/>
            <text y="-1305" fill="#fff" font-size="21">{card.title()}</text></g>"""
        for place, card in enumerate(FAN)
    )
    return f"""<svg viewBox="0 0 1200 630" text-anchor="middle" font-weight="700"
            font-family="P052, Palatino, Georgia, serif">
        <rect width="1200" height="630" fill="#1d1733"/>
        <text x="600" y="108" fill="#fbd77a" font-size="112">Jaipur</text>
        <image y="146" width="1200" height="420" href="data:image/svg+xml,{quote(drawing("bazaar.svg"))}"/>
        <rect y="542" width="1200" height="88" fill="#3b1524"/>
        {drawing("sprite.svg")}{cards}</svg>"""


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"Found no {' or '.join(names)} on PATH.")


def render(browser: Browser, name: str, shapes: str, width: int, height: int) -> None:
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_content(f'<body style="margin:0">{shapes}')
    # A palette makes flat art a third of the size, and chat apps skip heavy previews.
    to_palette = [program("magick", "convert"), "png:-", "+dither", "-colors", "255", "-strip"]
    subprocess.run([*to_palette, f"png8:{ART / name}"], input=page.screenshot(), check=True)
    page.close()
    print(f"{name}: {(ART / name).stat().st_size:,} bytes")


def main() -> None:
    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        for side in (192, 512):
            render(browser, f"icon-{side}.png", icon(), side, side)
        render(browser, "preview.png", preview(), 1200, 630)


if __name__ == "__main__":
    main()
