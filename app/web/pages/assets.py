"""The files under static/, served from memory at addresses that name their release."""

import asyncio
import gzip
import json
import posixpath
import re
from collections.abc import Iterable
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Final

import brotli
import orjson
from fastapi import Request, Response

from app.base.folders import folder
from app.web.pages.rulebook import Rulebook
from app.web.pages.words import Vocabulary

# Listed here, since `mimetypes` asks the Windows registry, which often calls scripts text/plain.
_TYPES: Final = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_MODULE_IMPORT: Final = re.compile(r'^(?:import|export)\b[^;"()]*"(\.[^"]+)";', re.MULTILINE)
_ANY_IMPORT: Final = re.compile(r'(?:from |import ?\(?)"(\.[^"]+)"')
_MADE: Final = re.compile(r"locales/(?P<code>[\w-]+)/(?P<module>.+)\.json")
_STYLE_IMPORT: Final = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_COMMENT_LINES: Final = re.compile(rb"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)
_INDENT: Final = re.compile(rb"^ +", re.MULTILINE)

_BROTLI: Final = re.compile(r"\bbr\b")
_FOR_EVER: Final = "public, max-age=31536000, immutable"


class Asset:
    def __init__(self, body: bytes, media_type: str) -> None:
        self.body, self.media_type = body, media_type
        self._brotli = b""

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    async def kept_for_ever(self, request: Request) -> Response:
        """Brotli saves a seventh over gzip. It is slow, so it runs once, and in a thread."""
        if self.media_type == "image/png" or not _BROTLI.search(request.headers.get("accept-encoding", "")):
            return self.response(request, _FOR_EVER)
        self._brotli = self._brotli or await asyncio.to_thread(brotli.compress, self.body)
        headers = {"Cache-Control": _FOR_EVER, "Vary": "Accept-Encoding", "Content-Encoding": "br"}
        return Response(self._brotli, 200, headers, self.media_type)

    def response(self, request: Request, cache_control: str, status: int = 200) -> Response:
        headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        if cache_control != _FOR_EVER and status == 200:
            headers["ETag"] = f'W/"{sha256(self.body).hexdigest()[:16]}"'
            if headers["ETag"] in request.headers.get("if-none-match", ""):
                return Response(status_code=304, headers=headers)
        if self.media_type != "image/png" and "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self.gzipped, status, headers | {"Content-Encoding": "gzip"}, self.media_type)
        return Response(self.body, status, headers, self.media_type)


class Assets:
    """One release of the client. Any change to any file changes `prefix`, so releases never mix."""

    def __init__(self, root: Path) -> None:
        paths = sorted(path for path in root.rglob("*") if path.suffix in _TYPES)
        self._sources = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
        digest = sha256(b"".join(name.encode() + b"\0" + body for name, body in self._sources.items()))
        self.release = digest.hexdigest()[:10]
        self.prefix = f"/static/{self.release}"
        self.template = (root / "page.html").read_text("utf-8")
        self.files = {name: Asset(self._body(name), _TYPES[Path(name).suffix]) for name in self._sources}
        self.languages: dict[str, dict[str, str]] = {
            Path(name).stem: json.loads(body)
            for name, body in self._sources.items()
            if name.startswith("locales/")
        }
        self.language_names = {code: strings["language.name"] for code, strings in self.languages.items()}
        self._imports = self._named_by(_MODULE_IMPORT)
        scripts = {name: self.files[name].body.decode() for name in self._imports}
        self.vocabulary = Vocabulary(scripts, self._named_by(_ANY_IMPORT))
        self._needed: dict[str, list[str]] = {}

    def file(self, name: str) -> Asset | None:
        """Besides what is on disk, `locales/CODE/MODULE.json` and the rules are made when first asked for."""
        if name not in self.files and (found := _MADE.fullmatch(name)) and found["code"] in self.languages:
            code, module = found["code"], f"{found['module']}.js"
            if module == "rules.js":
                self.files[name] = _as_json(self.rulebook(code).rules())
            elif module in self._imports:
                self.files[name] = _as_json({key: self.languages[code][key] for key in self._keys(module)})
        return self.files.get(name)

    def rulebook(self, code: str) -> Rulebook:
        return Rulebook(self.languages[code], f"{self.prefix}/art/sprite.svg")

    def _keys(self, module: str) -> list[str]:
        if module not in self._needed:
            self._needed[module] = self.vocabulary.needed(module, self.languages["en"])
        return self._needed[module]

    def _named_by(self, imports: re.Pattern[str]) -> dict[str, list[str]]:
        return {
            name: [_beside(name, path) for path in imports.findall(asset.body.decode())]
            for name, asset in self.files.items()
            if name.endswith(".js")
        }

    def modules(self, entries: Iterable[str]) -> list[str]:
        """`entries` and all that they import at once, so that a page can ask for them together."""
        found = [name for name in entries if name in self._imports]
        for name in found:
            found += (module for module in self._imports[name] if module not in found)
        return found

    def _body(self, name: str) -> bytes:
        """A style sheet comes with its `@import`s in place: each would cost a round trip.

        Comments and indentation are a quarter of the weight, so they go. Line numbers stay.
        """
        if not name.endswith((".js", ".css")):
            return self._sources[name]
        body = _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), self._sources[name])
        body = _INDENT.sub(b"", body)
        return _STYLE_IMPORT.sub(lambda at: self._body(_beside(name, at[1].decode())), body)

    @cached_property
    def service_worker(self) -> Asset:
        """With the words of the alerts, since it runs when no page is open."""
        words = {
            code: {key: text for key, text in strings.items() if key.startswith(("alert.", "name.forgotten"))}
            for code, strings in self.languages.items()
        }
        return Asset(f"self.words = {json.dumps(words)};\n".encode() + self._sources["sw.js"], _TYPES[".js"])


@cache
def assets() -> Assets:
    """Read at the first request, and kept: restart the server to see an edit."""
    return Assets(folder("static"))


def _as_json(value: object) -> Asset:
    return Asset(orjson.dumps(value), _TYPES[".json"])


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
