"""What the studio and the listening test share: a guarded web application, and serving it."""

import contextlib
import errno
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException

from tunesmith.errors import TunesmithError
from tunesmith.web.guard import Guard, refusal


class Strict(BaseModel):
    """A request's body. A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


def make_app(title: str, static: Path, *, shared: bool = False) -> FastAPI:
    """It serves `static` with its `index.html` at the root. Every refusal is `{"error": one line}`."""
    # FastAPI's own documentation pages load their scripts from elsewhere.
    app = FastAPI(title=title, version="1", docs_url=None, redoc_url=None)
    app.add_middleware(Guard, shared=shared)
    app.mount("/static", StaticFiles(directory=static))
    app.mount("/common", StaticFiles(directory=Path(__file__).parent / "static"))
    app.get("/", include_in_schema=False)(lambda: FileResponse(static / "index.html"))

    @app.exception_handler(TunesmithError)
    def refused(_: Request, error: TunesmithError) -> object:
        return refusal(400, str(error))

    @app.exception_handler(HTTPException)
    def failed(_: Request, error: HTTPException) -> object:
        return refusal(error.status_code, error.detail)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> object:
        first = error.errors()[0]
        return refusal(422, f"{'.'.join(map(str, first['loc']))[:80]}: {first['msg']}")

    return app


def serve(app: FastAPI, port: int, ready: Callable[[int], object], *, shared: bool = False) -> None:
    """Until Ctrl-C. `ready` is told the port once it is listening."""
    try:
        listener = socket.create_server(("0.0.0.0" if shared else "127.0.0.1", port))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise TunesmithError(f"port {port} {reason}: choose another with --port") from error
    with listener, contextlib.suppress(KeyboardInterrupt):
        # Without this, each reply on a kept connection waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        ready(listener.getsockname()[1])
        config = uvicorn.Config(app, log_level="warning", server_header=False, proxy_headers=False)
        uvicorn.Server(config).run([listener])
