"""Every address outside the API: the pages, and the files that they load."""

import json
from typing import Final

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.backend import KEPT_DAYS
from app.base.clock import DAY_MS, day_of
from app.base.ids import is_id
from app.base.refusals import Refusal
from app.base.text import as_shown
from app.players.queries.handles import RETIRED_MS, Profile
from app.players.queries.people import Visitor
from app.room.views import market_before_last_move, room_view, view_for
from app.web import access
from app.web.pages.assets import FOR_EVER, Asset, assets
from app.web.pages.document import language_of, page, problem_page
from app.web.pages.mending import handles_in, mended, place_in

router = APIRouter(include_in_schema=False)

_READ: Final = ["GET", "HEAD"]
_DAILY: Final = "public, max-age=86400"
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


@router.api_route("/", methods=_READ)
async def home(request: Request) -> Response:
    return await _plain_page(request, "home", "lobby/page.js")


@router.api_route("/rules", methods=_READ)
async def rules(request: Request) -> Response:
    return await _plain_page(request, "rules", "guide/page.js")


@router.api_route("/learn", methods=_READ)
async def learn(request: Request) -> Response:
    return await _plain_page(request, "learn", "lesson/page.js")


@router.api_route("/ladder", methods=_READ)
async def ladder(request: Request) -> Response:
    return await _plain_page(request, "ladder", "ladder/page.js")


@router.api_route("/daily", methods=_READ)
async def daily(request: Request) -> Response:
    return await _plain_page(request, "daily", "daily/page.js")


@router.api_route("/puzzles", methods=_READ)
@router.api_route("/puzzles/{number}", methods=_READ)
async def puzzles(request: Request) -> Response:
    if (meant := mended(_address(request))) not in (None, request.scope["path"]):
        return RedirectResponse(meant)
    return await _plain_page(request, "puzzles", "puzzles/page.js")


@router.api_route("/leaderboard", methods=_READ)
async def leaderboard(request: Request) -> Response:
    return await _plain_page(request, "leaderboard", "ratings/page.js")


@router.api_route("/statistics", methods=_READ)
async def statistics(request: Request) -> Response:
    return await _plain_page(request, "statistics", "statistics/page.js")


@router.api_route("/history", methods=_READ)
async def history(request: Request) -> Response:
    return await _plain_page(request, "history", "statistics/history-page.js")


@router.api_route("/tournaments", methods=_READ)
async def tournaments(request: Request) -> Response:
    return await _plain_page(request, "tournaments", "tournaments/making-page.js")


@router.api_route("/t/{id}", methods=_READ)
async def tournament(request: Request, id: str) -> Response:
    if not is_id(id) and (meant := mended(_address(request))):
        return RedirectResponse(meant)
    try:
        me = await access.cookie_holder(request)
        shown = await access.backend_of(request).board.view(id, me.pooled if me else (), round=0)
    except Refusal as refusal:
        return _problem_page(request, refusal)
    data: dict[str, object] = {"page": "tournament", "tournament": shown}
    return page(request, me, data, ["tournaments/page.js"], f"{as_shown(shown['name'])} · Jaipur")


@router.api_route("/privacy", methods=_READ)
async def privacy(request: Request) -> Response:
    days = {"cookie": access.COOKIE_DAYS, "unused": KEPT_DAYS, "handle": RETIRED_MS // DAY_MS}
    contact = access.backend_of(request).settings.contact
    return await _plain_page(request, "privacy", "guide/privacy-page.js", days=days, contact=contact)


@router.api_route("/link", methods=_READ)
async def link(request: Request) -> Response:
    return await _plain_page(request, "link", "players/link-page.js")


@router.api_route("/sign-in", methods=_READ)
async def sign_in(request: Request) -> Response:
    return await _plain_page(request, "signIn", "players/sign-in-page.js")


@router.api_route("/@{handle}", methods=_READ)
async def profile(request: Request) -> Response:
    try:
        me = await access.cookie_holder(request)
        handle, shown = await _likeliest_profile(request, me)
    except Refusal as refusal:
        return _problem_page(request, refusal)
    if request.scope["path"] != f"/@{handle}":
        return RedirectResponse(f"/@{handle}")
    data: dict[str, object] = {"page": "profile", "profile": shown}
    return page(request, me, data, ["friends/profile-page.js"], f"@{shown['handle']} · Jaipur")


async def _likeliest_profile(request: Request, me: Visitor | None) -> tuple[str, Profile]:
    for handle in handles_in(request.scope["path"]):
        try:
            return handle, await access.backend_of(request).accounts.profile(handle, me)
        except Refusal as refusal:
            if refusal.code != "player_not_found":
                raise
    raise Refusal("player_not_found")


@router.api_route("/replay", methods=_READ)
async def record_opener(request: Request) -> Response:
    return await _plain_page(request, "replay", "study/page.js")


@router.api_route("/replay/{id}", methods=_READ)
async def replay(request: Request, id: str) -> Response:
    address = _address(request)
    whole = is_id(id) and place_in(address).items() <= dict(request.query_params).items()
    if not whole and (meant := mended(address)):
        return RedirectResponse(meant)
    return await record_opener(request)


@router.api_route("/r/{id}", methods=_READ)
async def room(request: Request, id: str) -> Response:
    """Never takes a seat: chat apps fetch this page for its preview."""
    if not is_id(id) and (meant := mended(_address(request))):
        return RedirectResponse(meant)
    backend = access.backend_of(request)
    try:
        me = await access.cookie_holder(request)
        state = await backend.rooms.read(id)
    except Refusal as refusal:
        return _problem_page(request, refusal)
    view = view_for(state, access.players_of(me), backend.uptime.downtime)
    if (
        state.room.options.daily and view["you"] is None
    ):  # nothing to watch: play it, or once it is over, replay it
        return RedirectResponse(
            "/daily" if state.room.options.still_dealt(day_of(backend.clock())) else f"/replay/{id}"
        )
    if state.room.options.one_device:  # the page opens under its cover, and its socket brings the hand
        view = room_view(*state, None, backend.uptime.downtime) | {"you": view["you"]}
    words = assets().languages[language_of(request)]
    first, *others = (
        as_shown(name, is_bot) or words["name.forgotten"]
        for name, is_bot in zip(state.names.seated, state.names.bots, strict=False)
    )
    if others:
        title, modules = f"{first} – {others[0]} · Jaipur", ["play/table.js"]
    else:
        title, modules = words["invite.title"].replace("{name}", first), ["play/invitation.js"]
        modules += ["play/waiting.js"] * (view["you"] is not None)
    modules = assets().modules(["play/page.js", *modules])
    later = [name for name in assets().modules(["play/table.js", "play/extras.js"]) if name not in modules]
    data: dict[str, object] = {"page": "room", "view": view, "later": later}
    if me and view["you"] is not None:
        data["seated"] = state.room.players[view["you"]]
    if state.room.match:
        data["marketBefore"] = market_before_last_move(state.room.match.round)
    return page(request, me, data, modules, title)


async def unknown_address(request: Request) -> Response:
    """Most are a link of ours that was damaged on its way."""
    if handles_in(request.scope["path"]):
        return await profile(request)
    meant = mended(_address(request))
    if meant == "/link":
        # No redirect, which would have to repeat the secret of `/link%23SECRET`. The page finds it by itself.
        return await link(_as_if_at(meant, request))
    return RedirectResponse(meant) if meant else _problem_page(request, Refusal("not_found"))


@router.api_route("/static/{release}/{name:path}", methods=_READ)
async def static_file(request: Request, release: str, name: str) -> Response:
    """Another release's files are gone, which makes its pages reload."""
    if release != assets().release or name not in assets().files:
        raise Refusal("not_found")
    return assets().files[name].response(request, FOR_EVER)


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
    """Rooms say `noindex` instead: some link previews obey this file."""
    return Asset(b"User-agent: *\nDisallow: /api/\n", "text/plain").response(request, _DAILY)


async def _plain_page(request: Request, kind: str, module: str, **data: object) -> Response:
    try:
        me = await access.cookie_holder(request)
    except Refusal as refusal:
        return problem_page(request, refusal)
    return page(request, me, {"page": kind, **data}, [module])


def _problem_page(request: Request, refusal: Refusal) -> Response:
    return problem_page(_as_if_at("/", request), refusal)


def _as_if_at(path: str, request: Request) -> Request:
    """A page names its own address for previews, and a damaged one may hold a secret."""
    return Request({**request.scope, "path": path})


def _address(request: Request) -> str:
    return f"{request.scope['path']}?{request.scope['query_string'].decode('latin-1')}"
