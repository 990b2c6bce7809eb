"""The style sheets, scripts, fonts and art that a page is made of."""

from __future__ import annotations

from pathlib import Path

from aiohttp import web

_SHARED = Path(__file__).with_name("static")
# Stated here, since some systems' own tables would call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class Files:
    """A page's own folder, and the shared one. A name is looked up, and never made into a path."""

    def __init__(self, own: Path) -> None:
        self._paths = {
            path.relative_to(folder).as_posix(): path
            for folder in (_SHARED, own)
            for path in folder.rglob("*")
            if path.suffix in _TYPES
        }

    def response(self, name: str) -> web.Response:
        if not (path := self._paths.get(name)):
            raise web.HTTPNotFound
        return web.Response(body=path.read_bytes(), headers={"Content-Type": _TYPES[path.suffix]})
