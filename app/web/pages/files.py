"""The files that pages load, and those that browsers, chat apps and search engines look for."""

import json
from html import escape
from typing import Final

from fastapi import APIRouter, Request, Response

from app.base.refusals import Refusal
from app.web import access
from app.web.pages.addresses import PLAIN
from app.web.pages.assets import Asset, assets

router = APIRouter(include_in_schema=False)

_READ: Final = ["GET", "HEAD"]
_DAILY: Final = "public, max-age=86400"
_SITEMAP: Final = "http://www.sitemaps.org/schemas/sitemap/0.9"
_MANIFEST: Final = {
    "name": "Jaipur",
    "short_name": "Jaipur",
    "id": "/",
    "start_url": "/",
    "display": "standalone",
    "background_color": "#fbf1e1",
    "theme_color": "#3b1524",
    "icons": [
        {"src": f"/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)
    ],
}


@router.api_route("/static/{release}/{name:path}", methods=_READ)
async def static_file(request: Request, release: str, name: str) -> Response:
    """Another release's files are gone, which makes its pages reload."""
    if release != assets().release or not (file := assets().file(name)):
        raise Refusal("not_found")
    return await file.kept_for_ever(request)


@router.api_route("/sw.js", methods=_READ)
async def service_worker(request: Request) -> Response:
    return assets().service_worker.response(request, "no-cache")


@router.api_route("/manifest.webmanifest", methods=_READ)
async def manifest(request: Request) -> Response:
    return Asset(json.dumps(_MANIFEST).encode(), "application/manifest+json").response(request, _DAILY)


@router.api_route("/preview.png", methods=_READ)
@router.api_route("/icon-192.png", methods=_READ)
@router.api_route("/icon-512.png", methods=_READ)
async def picture(request: Request) -> Response:
    """Chat apps and home screens keep these addresses, so they name no release."""
    return assets().files[f"art{request.scope['route'].path}"].response(request, _DAILY)


@router.api_route("/favicon.ico", methods=_READ)
async def favicon(request: Request) -> Response:
    return assets().files["art/icon-192.png"].response(request, _DAILY)


@router.api_route("/robots.txt", methods=_READ)
async def robots(request: Request) -> Response:
    """Rooms and private pages say `noindex` instead: some link previews obey this file."""
    text = f"User-agent: *\nDisallow: /api/\nSitemap: {access.public_origin(request)}/sitemap.xml\n"
    return Asset(text.encode(), "text/plain").response(request, _DAILY)


@router.api_route("/sitemap.xml", methods=_READ)
async def sitemap(request: Request) -> Response:
    paths = [path for path, plain in PLAIN.items() if plain.findable]
    paths += (f"/rules/{code}" for code in assets().languages)
    urls = "".join(f"<url><loc>{escape(access.public_origin(request) + path)}</loc></url>" for path in paths)
    text = f'<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="{_SITEMAP}">{urls}</urlset>'
    return Asset(text.encode(), "application/xml").response(request, _DAILY)
