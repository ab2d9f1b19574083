"""Keeping other web sites, and oversized requests, away from a server on the user's own machine."""

import json
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_MEGABYTES = 2

_TOO_LARGE = f"a request is at most {MAX_MEGABYTES} MB"
_HOST = re.compile(r"([^:]+)(?::\d+)?")
_ADDRESS = re.compile(r"\d+(\.\d+){3}")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; media-src 'self' blob:;"
        " frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refusal(status: int, reason: str) -> Response:
    return Response(json.dumps({"error": reason}), status, media_type="application/json")


class Guard:
    """With `shared`, other machines may call this one by its address or its own name."""

    def __init__(self, app: ASGIApp, *, shared: bool) -> None:
        self._app, self._shared = app, shared
        own = socket.gethostname().lower()
        self._names = {"127.0.0.1", "localhost", *((own, f"{own}.local") if shared else ())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            # A chunked body states no length.
            if (size := size + len(message.get("body", b""))) > MAX_MEGABYTES * 2**20:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await (self._refusal(scope, Headers(scope=scope)) or self._app)(scope, counted, stamped)

    def _refusal(self, scope: Scope, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        name = found[1] if (found := _HOST.fullmatch(host)) else ""
        # A site that points its own name at this machine would otherwise count as the same origin.
        if name not in self._names and not (self._shared and _ADDRESS.fullmatch(name)):
            return refusal(403, "this server does not answer to that host name")
        foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
        foreign |= headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        # A link from elsewhere may open the page, and nothing more.
        if foreign and (scope["method"], scope["path"]) != ("GET", "/"):
            return refusal(403, "requests from other sites are refused")
        if int(headers.get("content-length", "0")) > MAX_MEGABYTES * 2**20:
            return refusal(413, _TOO_LARGE)
        return None
