"""The studio's web server. A task's answer is lines of JSON: any progress, and then the result or the error."""

import asyncio
import json
import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from http import HTTPStatus
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tileart.drawing.fonts import REGULAR
from tileart.runtime.errors import FileError
from tileart.studio.guard import with_guard
from tileart.studio.running import error_message, run_task
from tileart.studio.secret import users_secret
from tileart.studio.tasks import GROUPS
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.workers import Workers

USUAL_PORT = 8765
"""The browser keeps work in progress by address, so the same port is used whenever it is free."""
_ANY_FREE_PORT = 0


def serve(workspace: Workspace, port: int | None, announce: Callable[[str], object]) -> None:
    """Run the studio until Ctrl-C. `announce` is given the page's address as soon as that can be opened."""
    with _listen(port) as listener:
        _, bound_port = listener.getsockname()
        secret = users_secret()
        address = f"http://127.0.0.1:{bound_port}/{secret}/"
        application = _make_application(workspace, secret, on_start=lambda: announce(address))
        config = uvicorn.Config(
            with_guard(application, bound_port, secret),
            log_level="error",
            ws="none",
            lifespan="on",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    """A socket that only this computer can reach. With no port given, it is on the usual one if that is free."""
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(_ANY_FREE_PORT)
        raise FileError(f"port {port} is in use or not allowed", "Choose another, or leave --port out.") from None


def _make_application(workspace: Workspace, secret: str, on_start: Callable[[], object]) -> Starlette:
    """The tasks, the fonts and the page's own files, all below the secret."""

    @asynccontextmanager
    async def lifespan(application: Starlette) -> AsyncIterator[dict[str, object]]:
        workers = Workers(workspace)
        try:
            on_start()
            yield {"workspace": workspace, "workers": workers}  # this becomes each request's `state`
        finally:
            workers.stop()

    # Windows takes these from its registry, where they are sometimes wrong, and a browser runs no mistyped module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/api/{group}/{name}", _answer_task, methods=["POST"]),
        Mount("/fonts", StaticFiles(directory=REGULAR.file.parent)),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=[Mount(f"/{secret}", routes=routes)], lifespan=lifespan)


async def _answer_task(request: Request) -> Response:
    group = request.path_params["group"]
    name = request.path_params["name"]
    if group not in GROUPS or name not in GROUPS[group]:
        return JSONResponse(error_message("there is no such task"), HTTPStatus.NOT_FOUND)
    try:
        arguments = json.loads(await request.body())
    except (ValueError, RecursionError):
        return JSONResponse(error_message("the request is not JSON"), HTTPStatus.BAD_REQUEST)
    run = _run_in_thread if GROUPS[group][name].quick else _run_in_worker
    return StreamingResponse(run(request, group, name, arguments), media_type="application/x-ndjson")


async def _run_in_thread(request: Request, group: str, name: str, arguments: object) -> AsyncIterator[str]:
    """The one line of a quick task's answer. It reports no progress."""
    answer = await asyncio.to_thread(run_task, request.state.workspace, group, name, arguments, lambda _: None)
    yield _as_line(answer)


async def _run_in_worker(request: Request, group: str, name: str, arguments: object) -> AsyncIterator[str]:
    """The lines of a slow task's answer. The task is cancelled if the page stops listening."""
    async with aclosing(request.state.workers.run(group, name, arguments)) as messages:
        async for message in messages:
            if await request.is_disconnected():
                return
            if message:  # an empty one is only a chance to notice that the page has gone
                yield _as_line(message)


def _as_line(message: Json) -> str:
    return json.dumps(message) + "\n"
