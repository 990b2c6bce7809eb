"""What goes with every answer: the security headers, a validator, and compression."""

from __future__ import annotations

from hashlib import sha256

from aiohttp import ETag, web
from aiohttp.typedefs import Handler, Middleware

from obolos.web import signpost
from obolos.web.templates import style_hash

_WORTH_COMPRESSING = 1024  # bytes
_WORTH_A_THREAD = 65_536  # bytes. Compressing a longer page would hold the live ones up on a Pi.


def application(*middlewares: Middleware) -> web.Application:
    allowed = style_hash(signpost.STYLE)  # the one style block that may stand in a page
    headers = {
        "Content-Security-Policy": (
            f"default-src 'self'; style-src 'self' '{allowed}'; object-src 'none'; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",  # An address may hold a key.
        "Server": "obolos",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)
        # WebKit would otherwise ask for the figures again for each coin and card that it draws.
        art = response.status in (200, 304) and request.path.endswith(".svg")
        response.headers["Cache-Control"] = "private, max-age=3600" if art else "no-cache"

    app = web.Application(middlewares=[*middlewares, _send_less], client_max_size=4096)
    app.on_response_prepare.append(add_headers)
    return app


def html_response(page: str | bytes, status: int = 200) -> web.Response:
    return web.Response(
        body=page.encode() if isinstance(page, str) else page,
        status=status,
        content_type="text/html",
        charset="utf-8",
        zlib_executor_size=_WORTH_A_THREAD,
    )


@web.middleware
async def _send_less(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser is not sent again what it already has, and gets the rest compressed."""
    response = await handler(request)
    body = response.body if isinstance(response, web.Response) else None
    if not (isinstance(body, bytes) and response.status == 200 and request.method == "GET"):
        return response
    etag = ETag(sha256(body).hexdigest()[:32], is_weak=True)  # Weak, as it outlasts compression.
    if any(known.value == etag.value for known in request.if_none_match or ()):
        response = web.Response(status=304)
    elif len(body) >= _WORTH_COMPRESSING and not response.content_type.startswith("font/"):
        response.enable_compression()
    response.etag = etag
    return response
